/* What a build without CaDiCaL has in its place. Callers ask cadical_is_present first. */
#include "sat/cadical.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter): the header sets them

bool cadical_is_present(void) {
    return false;
}

struct cadical *cadical_new(FILE *proof, bool (*must_stop)(void *context), void *context) {
    return NULL;
}

void cadical_free(struct cadical *cadical) {}

enum cadical_result cadical_add(struct cadical *cadical, const int32_t *literals, size_t count) {
    return CADICAL_OPEN;
}

enum cadical_result cadical_solve(struct cadical *cadical, const int32_t *assumptions,
                                  size_t count) {
    return CADICAL_OPEN;
}

enum cadical_result cadical_value(struct cadical *cadical, int32_t literal, bool *is_true) {
    return CADICAL_OPEN;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
