#ifndef MOORE_FORMAT_READ_H
#define MOORE_FORMAT_READ_H

#include "moore/pattern.h"

/* Like moore_pattern_read, but 'r' and 'b' in a picture are dead cells, and a picture among prose
 * may be as small or as empty as a red box. */
moore_status pattern_read_answer(moore_source source, const moore_limits *limits,
                                 moore_pattern **answer, moore_error *error);

#endif
