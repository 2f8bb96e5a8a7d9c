/* The text files that are built into the library; see cmake/Embed.cmake. */
#ifndef MOORE_BASE_EMBEDDED_H
#define MOORE_BASE_EMBEDDED_H

struct embedded {
    const char *name; /* the file's, without its extension; NULL after the last */
    const char *text;
};

extern const struct embedded embedded_patterns[], embedded_puzzles[];

#endif
