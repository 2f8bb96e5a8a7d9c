#include "base/arithmetic.h"
#include "describe/put.h"

const char *moore_kind_name(moore_kind kind) {
    static const char *const names[] = {[MOORE_KIND_UNKNOWN] = "unknown",
                                        [MOORE_KIND_STILL_LIFE] = "still life",
                                        [MOORE_KIND_OSCILLATOR] = "oscillator",
                                        [MOORE_KIND_SPACESHIP] = "spaceship",
                                        [MOORE_KIND_DIES] = "dies",
                                        [MOORE_KIND_SETTLES] = "settles",
                                        [MOORE_KIND_GROWS] = "grows"};
    return kind < LENGTH(names) ? names[kind] : NULL;
}

static void put_string_if_any(moore_value_sink sink, const char *key, const char *text) {
    if (text)
        put_string(sink, key, text);
}

static void put_objects(moore_value_sink sink, const moore_object *objects) {
    put_array(sink, "objects");
    for (const moore_object *object = objects; object; object = object->next) {
        put_object(sink, NULL);
        put_string(sink, "apgcode", object->apgcode);
        put_string_if_any(sink, "name", object->name);
        put_integer(sink, "x", object->x);
        put_integer(sink, "y", object->y);
        put_count(sink, "width", object->width);
        put_count(sink, "height", object->height);
        put_end(sink);
    }
    put_end(sink);
}

void moore_identity_describe(const moore_identity *identity, bool has_objects,
                             moore_value_sink sink) {
    moore_kind kind = identity->kind;
    put_string(sink, "type", moore_kind_name(kind));
    put_count(sink, "population", identity->population);
    if (identity->period)
        put_count(sink, "period", identity->period);
    if (kind == MOORE_KIND_STILL_LIFE || kind == MOORE_KIND_OSCILLATOR ||
        kind == MOORE_KIND_SPACESHIP) {
        put_integer(sink, "dx", identity->dx);
        put_integer(sink, "dy", identity->dy);
    }
    put_string_if_any(sink, "apgcode", identity->apgcode);
    put_string_if_any(sink, "name", identity->name);
    if (kind == MOORE_KIND_DIES || kind == MOORE_KIND_SETTLES) {
        put_count(sink, "lifespan", identity->lifespan);
        put_count(sink, "final_population", identity->final_population);
    }
    if (kind == MOORE_KIND_DIES || identity->census) {
        put_object(sink, "census");
        for (const moore_tally *entry = identity->census; entry; entry = entry->next)
            put_count(sink, entry->apgcode, entry->count);
        put_end(sink);
    }
    if (identity->objects || (has_objects && kind == MOORE_KIND_DIES))
        put_objects(sink, identity->objects);
    if (kind == MOORE_KIND_GROWS)
        put_count(sink, "growth", identity->growth);
    if (kind == MOORE_KIND_UNKNOWN)
        put_count(sink, "generations_checked", identity->generation);
    put_string_if_any(sink, "reason", identity->reason);
}
