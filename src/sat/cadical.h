/* CaDiCaL, as C sees it. Its own C interface cannot write a proof, and lets exceptions out. A
 * build has either cadical.cpp or no_cadical.c. */
#ifndef MOORE_SAT_CADICAL_H
#define MOORE_SAT_CADICAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cadical;

enum cadical_result {
    CADICAL_OUT_OF_MEMORY = -1, /* after this, only cadical_free may be called */
    CADICAL_OPEN = 0,
    CADICAL_SATISFIABLE = 10,
    CADICAL_UNSATISFIABLE = 20
};

bool cadical_is_present(void);

/* `proof` gets DRAT as text, unless it is NULL. Returns NULL if memory ran out. */
struct cadical *cadical_new(FILE *proof, bool (*must_stop)(void *context), void *context);
void cadical_free(struct cadical *cadical);

/* Adds literals, among which a 0 ends each clause. */
enum cadical_result cadical_add(struct cadical *cadical, const int32_t *literals, size_t count);

enum cadical_result cadical_solve(struct cadical *cadical, const int32_t *assumptions,
                                  size_t count);

/* Reads the model that was just found. */
enum cadical_result cadical_value(struct cadical *cadical, int32_t literal, bool *is_true);

#ifdef __cplusplus
}
#endif

#endif
