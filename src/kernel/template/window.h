#ifndef MOORE_KERNEL_TEMPLATE_WINDOW_H
#define MOORE_KERNEL_TEMPLATE_WINDOW_H

#include "kernel/window.h"

static const struct window_kernel window_kernel = {0};

#endif
