#include "report/json.h"

#include "io/interrupt.h"
#include "report/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static void put(struct json *json, const char *text) {
    output_write(json->output, text, strlen(text));
}

static void put_escaped(struct json *json, const char *text, size_t size) {
    size_t plain = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F)
            continue;
        output_write(json->output, text + plain, i - plain);
        if (byte == '\n')
            put(json, "\\n");
        else
            output_printf(json->output, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x", byte);
        plain = i + 1;
    }
    output_write(json->output, text + plain, size - plain);
}

static void put_string(struct json *json, const char *text) {
    const char *plain = text;
    put(json, "\"");
    while (*text) {
        struct character character = character_at(text);
        if (character.code >= 0x80 && !character.is_printable) {
            put_escaped(json, plain, (size_t)(text - plain));
            output_printf(json->output, "\\u%04x", character.code);
            plain = text + character.size;
        }
        text += character.size;
    }
    put_escaped(json, plain, (size_t)(text - plain));
    put(json, "\"");
}

static void begin_value(struct json *json, const char *key) {
    assert(!json->is_inside_line);
    assert((key != NULL) == (json->depth > 0 && json->closers[json->depth - 1] == '}'));
    if (json->needs_comma)
        put(json, ",");
    if (key) {
        put_string(json, key);
        put(json, ":");
    }
    json->needs_comma = true;
}

static void begin_container(struct json *json, const char *key, const char brackets[2]) {
    assert(json->depth < sizeof json->closers);
    begin_value(json, key);
    output_write(json->output, brackets, 1);
    json->closers[json->depth++] = brackets[1];
    json->needs_comma = false;
}

void json_object(struct json *json, const char *key) {
    begin_container(json, key, "{}");
}

void json_array(struct json *json, const char *key) {
    begin_container(json, key, "[]");
}

void json_end(struct json *json) {
    assert(json->depth > 0 && !json->is_inside_line);
    char closer = json->closers[--json->depth];
    output_write(json->output, &closer, 1);
    if (json->depth == 0 && closer == '}')
        put(json, "\n");
    json->needs_comma = json->depth > 0;
}

static void put_literal(struct json *json, const char *key, const char *literal) {
    begin_value(json, key);
    put(json, literal);
}

void json_null(struct json *json, const char *key) {
    put_literal(json, key, "null");
}

void json_bool(struct json *json, const char *key, bool value) {
    put_literal(json, key, value ? "true" : "false");
}

void json_string(struct json *json, const char *key, const char *text) {
    put_literal(json, key, text ? "" : "null");
    if (text)
        put_string(json, text);
}

void json_decimal(struct json *json, const char *key, const char *decimal) {
    assert(*decimal == '-' || (*decimal >= '0' && *decimal <= '9'));
    put_literal(json, key, decimal);
}

void json_count(struct json *json, const char *key, uint64_t count) {
    put_literal(json, key, decimal_of(count, &(struct decimal){""}));
}

void json_integer(struct json *json, const char *key, int64_t integer) {
    uint64_t size = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    put_literal(json, key, integer < 0 ? "-" : "");
    put(json, decimal_of(size, &(struct decimal){""}));
}

void json_real(struct json *json, const char *key, double real, int digits) {
    assert(isfinite(real));
    if (real != json->real.value || digits != json->real.digits)
        snprintf(json->real.text, sizeof json->real.text, "%.*g", digits, real);
    json->real.value = real;
    json->real.digits = digits;
    put_literal(json, key, json->real.text);
}

void json_count_if(struct json *json, const char *key, bool exists, uint64_t count) {
    if (exists)
        json_count(json, key, count);
    else
        json_null(json, key);
}

void json_cell_if(struct json *json, const char *key, bool exists, size_t x, size_t y) {
    if (!exists) {
        json_null(json, key);
        return;
    }
    json_array(json, key);
    json_count(json, NULL, x);
    json_count(json, NULL, y);
    json_end(json);
}

static void put_lines(struct json *json, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        if (!json->is_inside_line)
            put_literal(json, json->line_key, "\"");
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        put_escaped(json, text, (size_t)((line_end ? line_end : end) - text));
        if (line_end)
            put(json, "\"");
        json->is_inside_line = !line_end;
        text = line_end ? line_end + 1 : end;
    }
}

static bool write_lines(void *context, const void *bytes, size_t size) {
    struct json *json = context;
    put_lines(json, bytes, size);
    return !json->output->cause && !interrupt_came();
}

moore_sink json_lines(struct json *json, const char *key) {
    json->line_key = key;
    return (moore_sink){write_lines, json};
}

void json_rows(struct json *json, const char *key, const char *text) {
    json_array(json, key);
    json->line_key = NULL;
    put_lines(json, text, strlen(text));
    json_end(json);
}

static void put_value(void *json, const moore_value *value) {
    const char *key = value->key;
    switch (value->type) {
    case MOORE_VALUE_NULL:
        json_null(json, key);
        break;
    case MOORE_VALUE_BOOL:
        json_bool(json, key, value->count);
        break;
    case MOORE_VALUE_COUNT:
        json_count(json, key, value->count);
        break;
    case MOORE_VALUE_INTEGER:
        json_integer(json, key, value->integer);
        break;
    case MOORE_VALUE_REAL: /* rounding must not make a near certainty 1 */
        json_real(json, key, value->real, fabs(value->real - 1) < 1e-11 ? 17 : 12);
        break;
    case MOORE_VALUE_TEXT:
        json_string(json, key, value->text);
        break;
    case MOORE_VALUE_ROWS:
        json_rows(json, key, value->text);
        break;
    case MOORE_VALUE_OBJECT:
        json_object(json, key);
        break;
    case MOORE_VALUE_ARRAY:
        json_array(json, key);
        break;
    case MOORE_VALUE_END:
        json_end(json);
    }
}

moore_value_sink json_values(struct json *json) {
    return (moore_value_sink){put_value, json};
}

void json_embed(struct json *json, const char *key, struct output *memory) {
    begin_value(json, key);
    output_append(json->output, memory);
}
