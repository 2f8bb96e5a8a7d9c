/* The kernel's routines for searches, which step very many small patterns. */
#ifndef MOORE_KERNEL_WINDOW_H
#define MOORE_KERNEL_WINDOW_H

struct window_kernel {
    int unused;
};

#endif
