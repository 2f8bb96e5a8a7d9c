/* Each check compares some routines of one kernel with the oracle, and returns whether they agree.
 * It prints the case that does not. */
#ifndef MOORE_TESTS_KERNEL_CHECK_H
#define MOORE_TESTS_KERNEL_CHECK_H

#include "kernel/kernel.h"

/* Widths on both sides of every word and vector boundary; 0 comes last. */
extern const int edge_widths[];

bool check_bytes(const struct kernel *kernel);
bool check_steps(const struct kernel *kernel);
bool check_pieces(const struct kernel *kernel);
bool check_text(const struct kernel *kernel);
bool check_window(const struct kernel *kernel);

#endif
