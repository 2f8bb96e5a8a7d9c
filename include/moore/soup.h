/* The census of random soups. */
#ifndef MOORE_SOUP_H
#define MOORE_SOUP_H

#include "moore/base.h"

#endif
