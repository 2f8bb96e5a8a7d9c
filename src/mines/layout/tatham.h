/* The game ids of Simon Tatham's Mines: "WxH:x,y," for the size and the first click, 'u' for plain
 * or 'm' for obfuscated, and the mines as a bitmap in hexadecimal. */
#ifndef MOORE_MINES_LAYOUT_TATHAM_H
#define MOORE_MINES_LAYOUT_TATHAM_H

#include "base/text.h"
#include "mines/minefields.h"

/* Whether the first line that starts with a number is an id, sound or damaged. It passes nothing.
 */
bool tatham_follows(struct text *text);

/* Reads one or more ids, after any titles. */
moore_status tatham_read(struct text *text, moore_minefields *fields, moore_error *error);

#endif
