/* Advancing a pattern. */
#ifndef MOORE_RUN_H
#define MOORE_RUN_H

#include "moore/pattern.h"

#endif
