/* What a pattern is, or becomes. */
#ifndef MOORE_IDENTIFY_H
#define MOORE_IDENTIFY_H

#include "moore/pattern.h"

#endif
