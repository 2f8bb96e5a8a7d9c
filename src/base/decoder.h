/* From the bytes of a file to UTF-8: it undoes gzip, and then the encoding that a byte order mark
 * or the caller names. Any other input is taken to be UTF-8 already. */
#ifndef MOORE_BASE_DECODER_H
#define MOORE_BASE_DECODER_H

#include "moore/base.h"

/* The decoder behind a source that moore_decoder_source made, or else NULL. */
moore_decoder *decoder_behind(moore_source source);

/* Whether an input that starts with `head`, which may be the whole of it, is not text at all. */
typedef bool binary_test(const uint8_t *head, size_t size, bool is_whole);

/* Reads the start of the input, if that is not done yet. Returns whether it passes `test`, which
 * may be NULL; its bytes are then given as they are, with only gzip undone. */
bool decoder_start(moore_decoder *decoder, binary_test *test);

/* Returns 0 at the end, and after a failure. */
size_t decoder_read(moore_decoder *decoder, uint8_t *bytes, size_t capacity);

/* Takes a parser's status and returns the final one. A failed read or broken gzip data looks like
 * an early end to the parser, so here it replaces whatever the parser concluded. */
moore_status decoder_finish(moore_decoder *decoder, moore_status status, moore_error *error);

#endif
