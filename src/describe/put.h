/* Putting values into a sink. Each takes a `key`, which is NULL inside an array. */
#ifndef MOORE_DESCRIBE_PUT_H
#define MOORE_DESCRIBE_PUT_H

#include "moore/describe.h"

#define PUT(sink, ...) (sink).put((sink).context, &(moore_value){__VA_ARGS__})

static inline void put_object(moore_value_sink sink, const char *key) {
    PUT(sink, MOORE_VALUE_OBJECT, .key = key);
}

static inline void put_array(moore_value_sink sink, const char *key) {
    PUT(sink, MOORE_VALUE_ARRAY, .key = key);
}

static inline void put_end(moore_value_sink sink) {
    PUT(sink, .type = MOORE_VALUE_END);
}

static inline void put_null(moore_value_sink sink, const char *key) {
    PUT(sink, MOORE_VALUE_NULL, .key = key);
}

static inline void put_bool(moore_value_sink sink, const char *key, bool value) {
    PUT(sink, MOORE_VALUE_BOOL, key, .count = value);
}

static inline void put_count(moore_value_sink sink, const char *key, uint64_t count) {
    PUT(sink, MOORE_VALUE_COUNT, key, .count = count);
}

/* Null unless the count `exists`. */
static inline void put_count_if(moore_value_sink sink, const char *key, bool exists,
                                uint64_t count) {
    PUT(sink, exists ? MOORE_VALUE_COUNT : MOORE_VALUE_NULL, key, .count = count);
}

static inline void put_integer(moore_value_sink sink, const char *key, int64_t integer) {
    PUT(sink, MOORE_VALUE_INTEGER, key, .integer = integer);
}

static inline void put_real(moore_value_sink sink, const char *key, double real) {
    PUT(sink, MOORE_VALUE_REAL, key, .real = real);
}

/* In these two, NULL gives null. */
static inline void put_string(moore_value_sink sink, const char *key, const char *text) {
    PUT(sink, text ? MOORE_VALUE_TEXT : MOORE_VALUE_NULL, key, .text = text);
}

static inline void put_rows(moore_value_sink sink, const char *key, const char *text) {
    PUT(sink, text ? MOORE_VALUE_ROWS : MOORE_VALUE_NULL, key, .text = text);
}

/* As [x, y]. */
static inline void put_point(moore_value_sink sink, const char *key, moore_point point) {
    put_array(sink, key);
    put_integer(sink, NULL, point.x);
    put_integer(sink, NULL, point.y);
    put_end(sink);
}

#endif
