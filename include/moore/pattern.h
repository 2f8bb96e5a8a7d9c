/* Patterns on the infinite plane, and their formats. */
#ifndef MOORE_PATTERN_H
#define MOORE_PATTERN_H

#include "moore/base.h"

typedef struct moore_pattern moore_pattern;

#endif
