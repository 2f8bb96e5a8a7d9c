/* The scrambling that keeps a player from reading the mines off one of Tatham's game ids. */
#ifndef MOORE_MINES_LAYOUT_OBFUSCATE_H
#define MOORE_MINES_LAYOUT_OBFUSCATE_H

#include "moore/base.h"

/* Scrambles `bits` bits in place, high bit first, or undoes that. It needs libmd. */
moore_status obfuscate(uint8_t *bitmap, size_t bits, bool undo, moore_error *error);

#endif
