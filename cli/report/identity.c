#include "report/identity.h"

#include "report/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_json(struct call *call, const moore_identity *identity) {
    struct json json = call_begin_json(call);
    moore_identity_describe(identity, call->options[OPTION_OBJECTS], json_values(&json));
    json_end(&json);
}

/* A longer apgcode would bury its sentence. */
enum { LONGEST_APGCODE_IN_WORDS = 80 };

/* Not before a 'u': it is "a unix". */
static const char *article(const char *noun) {
    return strchr("aeio", noun[0]) ? "an" : "a";
}

/* "tubs with tail", "loaves", "mangoes". */
static void print_plural(struct output *output, const char *name) {
    static const char *const links[] = {" with ", " on ", " and "};
    static const char *const endings[][2] = {{"af", "aves"}, {"ry", "ries"}, {"o", "oes"},
                                             {"x", "xes"},   {"s", "s"},     {"", "s"}};
    size_t size = strlen(name), i = 0;
    for (size_t link = 0; link < LENGTH(links); link++)
        if (strstr(name, links[link]))
            size = (size_t)(strstr(name, links[link]) - name);
    while (strncmp(name + size - strlen(endings[i][0]), endings[i][0], strlen(endings[i][0])) != 0)
        i++;
    output_printf(output, "%.*s%s%s", (int)(size - strlen(endings[i][0])), name, endings[i][1],
                  name + size);
}

static void print_census_entry(struct output *output, const moore_tally *entry) {
    const char *noun = entry->name ? entry->name : moore_kind_name(entry->kind);
    if (entry->count == 1) {
        output_printf(output, "%s %s", article(noun), noun);
    } else {
        output_printf(output, "%" PRIu64 " ", entry->count);
        print_plural(output, noun);
    }
    if (!entry->name)
        output_printf(output, " (%.*s%s)", LONGEST_APGCODE_IN_WORDS, entry->apgcode,
                      strlen(entry->apgcode) > LONGEST_APGCODE_IN_WORDS ? "..." : "");
}

static void print_settled(struct output *output, const moore_identity *identity) {
    if (identity->lifespan)
        output_printf(output, "It settles at generation %" PRIu64 " into ", identity->lifespan);
    else
        output_printf(output, "It is settled from the start, with ");
    output_printf(output, "%" PRIu64 " cell%s", identity->final_population,
                  plural(identity->final_population));
    if (!identity->census)
        output_printf(output, ", repeating with period %" PRIu64, identity->period);
    const char *separator = ": ";
    for (const moore_tally *entry = identity->census; entry; entry = entry->next) {
        output_printf(output, "%s", separator);
        print_census_entry(output, entry);
        separator = entry->next && entry->next->next ? ", " : " and ";
    }
    output_printf(output, ".\n");
}

static void print_motion(struct output *output, const moore_identity *identity) {
    uint64_t across = (uint64_t)llabs(identity->dx), down = (uint64_t)llabs(identity->dy);
    output_printf(output, " that moves ");
    if (across)
        output_printf(output, "%" PRIu64 " %s%s", across, identity->dx > 0 ? "right" : "left",
                      down ? " and " : "");
    if (down)
        output_printf(output, "%" PRIu64 " %s", down, identity->dy > 0 ? "down" : "up");
    output_printf(output, " every %" PRIu64 " generation%s", identity->period,
                  plural(identity->period));
}

static void print_object(struct output *output, const moore_identity *identity) {
    const char *noun = moore_kind_name(identity->kind);
    output_printf(output, "It is ");
    if (identity->name)
        output_printf(output, "the %s, ", identity->name);
    output_printf(output, "%s %s of %" PRIu64 " cell%s", article(noun), noun, identity->population,
                  plural(identity->population));
    if (identity->kind == MOORE_KIND_OSCILLATOR)
        output_printf(output, " with period %" PRIu64, identity->period);
    if (identity->kind == MOORE_KIND_SPACESHIP)
        print_motion(output, identity);
    if (identity->apgcode && strlen(identity->apgcode) > LONGEST_APGCODE_IN_WORDS)
        output_printf(output, ". Its apgcode has %zu characters; --json gives it",
                      strlen(identity->apgcode));
    else if (identity->apgcode)
        output_printf(output, ". Its apgcode is %s", identity->apgcode);
    output_printf(output, ".\n");
}

static void print_words(struct output *output, const moore_identity *identity) {
    switch (identity->kind) {
    case MOORE_KIND_UNKNOWN:
        output_printf(output, "Its fate is unknown after %" PRIu64 " generation%s: %s.\n",
                      identity->generation, plural(identity->generation), identity->reason);
        break;
    case MOORE_KIND_DIES:
        if (identity->population)
            output_printf(output, "It dies out at generation %" PRIu64 ".\n", identity->lifespan);
        else
            output_printf(output, "It has no live cells.\n");
        break;
    case MOORE_KIND_SETTLES:
        print_settled(output, identity);
        break;
    case MOORE_KIND_GROWS:
        output_printf(
            output, "It grows for ever, by %" PRIu64 " cell%s every %" PRIu64 " generation%s.\n",
            identity->growth, plural(identity->growth), identity->period, plural(identity->period));
        break;
    default:
        print_object(output, identity);
    }
}

static void print_object_table(struct output *output, const moore_identity *identity) {
    output_printf(output,
                  "At generation %" PRIu64
                  ", the top-left corners of its objects are:\n%8s %8s  object\n",
                  identity->lifespan, "x", "y");
    for (const moore_object *object = identity->objects; object; object = object->next)
        output_printf(output, "%8" PRId64 " %8" PRId64 "  %s (%s)\n", object->x, object->y,
                      object->apgcode, object->name ? object->name : moore_kind_name(object->kind));
}

void identity_print(struct call *call, const moore_identity *identity) {
    if (call->options[OPTION_OBJECTS] && !identity->objects && identity->kind != MOORE_KIND_DIES)
        remark("%.100s%sobjects are listed only for a pattern that settles on the infinite plane, "
               "under a two-state rule without B0",
               call->label ? call->label : "", call->label ? ": " : "");
    if (call->options[OPTION_JSON]) {
        print_json(call, identity);
        return;
    }
    if (call->label) {
        text_write_safely(call->label, output_uninterrupted_sink(&call->output));
        output_printf(&call->output, ": ");
    }
    print_words(&call->output, identity);
    if (identity->objects)
        print_object_table(&call->output, identity);
}
