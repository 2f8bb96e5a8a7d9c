/* Telling what an input seems to be, when it is nothing that any of our readers takes. */
#ifndef MOORE_BASE_FILE_KIND_H
#define MOORE_BASE_FILE_KIND_H

#include "base/error.h"

enum { FILE_HEAD_SIZE = 256 };

/* Replaces a parser's complaint about an input that starts with `head`, if that shows a kind of
 * file or a link. */
void file_kind_explain(moore_span head, moore_error *error);

#endif
