/* Patterns, and their formats. x runs right and y down.
 *
 * A pattern is cells at exact places, with a rule, a generation number and notes. It is held as a
 * quadtree, so a regular one stays small however many cells it has. Rule strings are described in
 * docs/rules.md, and formats in docs/formats.md. */
#ifndef MOORE_PATTERN_H
#define MOORE_PATTERN_H

#include "moore/base.h"

typedef struct moore_pattern moore_pattern;

/* A rectangle of cells, from its top-left one. */
typedef struct moore_window {
    int64_t x, y;
    size_t width, height;
} moore_window;

typedef struct moore_point {
    int64_t x, y;
} moore_point;

/* Makes a pattern with no cells. A `rule` of NULL means B3/S23. moore/edit.h sets cells. */
MOORE_API moore_status moore_pattern_new(const char *rule, moore_pattern **empty,
                                         moore_error *error);

/* Reading */

/* Reads any format, which it tells by the content. `rule`, unless NULL, replaces the text's own,
 * which then need not be a known one. The judge's "rows columns steps" gives a bounded grid with
 * dead edges, which stays unless `rule` names another grid. */
MOORE_API moore_status moore_pattern_read(moore_source source, const char *rule,
                                          const moore_limits *limits, moore_pattern **pattern,
                                          moore_error *error);

/* A zero member means the default, and so does NULL in place of the whole. */
typedef struct moore_read_options {
    size_t size;      /* sizeof(moore_read_options) */
    const char *rule; /* as above */

    /* Folders of Golly's .rule files, and then NULL. Every call that takes a pattern's rule also
     * searches those of the environment variable MOORE_RULES, and an installed Golly's. */
    const char *const *rule_folders;

    /* Under a History or Super rule, the marks stay as states, which are written and drawn. */
    bool keeps_marks;
    uint8_t reserved[sizeof(size_t) - 1]; /* 0 */
} moore_read_options;

#define MOORE_READ_OPTIONS_INIT                                                                    \
    {                                                                                              \
        sizeof(moore_read_options), NULL, NULL, false, {                                           \
            0                                                                                      \
        }                                                                                          \
    }

MOORE_API moore_status moore_pattern_read_with(moore_source source,
                                               const moore_read_options *options,
                                               const moore_limits *limits, moore_pattern **pattern,
                                               moore_error *error);

/* The number of steps that came with the judge's format, and that writing it gives again. Returns
 * false, and stores 0, if the pattern has none. */
MOORE_API bool moore_pattern_steps(const moore_pattern *pattern, uint64_t *steps);
MOORE_API void moore_pattern_set_steps(moore_pattern *pattern, uint64_t steps);

/* The built-in patterns in alphabetical order, such as "acorn"; NULL after the last. */
MOORE_API const char *moore_pattern_builtin_name(size_t index);

/* Makes one of them. Case does not matter, and `rule` is as above. */
MOORE_API moore_status moore_pattern_builtin(const char *name, const char *rule,
                                             moore_pattern **pattern, moore_error *error);

MOORE_API moore_status moore_pattern_builtin_with(const char *name,
                                                  const moore_read_options *options,
                                                  const moore_limits *limits,
                                                  moore_pattern **pattern, moore_error *error);

MOORE_API void moore_pattern_free(moore_pattern *pattern);

/* Looking */

typedef enum moore_note {
    MOORE_NOTE_NAME,
    MOORE_NOTE_AUTHOR,
    MOORE_NOTE_COMMENTS, /* each line ends with '\n' */
    MOORE_NOTE_WARNING,  /* why it may not be what its source meant; never written */
    MOORE_NOTE_RULE_FILE /* the lines of its rule's file; written if they came with the cells */
} moore_note;

/* UTF-8 without control characters, or NULL if there is none. The pattern owns it. */
MOORE_API const char *moore_pattern_note(const moore_pattern *pattern, moore_note note);

enum { MOORE_RULE_SIZE = 192 };

/* The numbers are in decimal. Set `size` before the call, which lets later versions add members. */
typedef struct moore_summary {
    size_t size; /* sizeof(moore_summary) */
    char generation[MOORE_NUMBER_SIZE];
    char population[MOORE_NUMBER_SIZE];              /* the cells that are not 0, nor dead marks */
    char x[MOORE_NUMBER_SIZE], y[MOORE_NUMBER_SIZE]; /* the bounding box, */
    char width[MOORE_NUMBER_SIZE], height[MOORE_NUMBER_SIZE]; /* all "0" if there are no cells */
    char rule[MOORE_RULE_SIZE];                               /* in its canonical spelling */
} moore_summary;

#define MOORE_SUMMARY_INIT                                                                         \
    { sizeof(moore_summary), "", "", "", "", "", "", "" }

MOORE_API moore_status moore_pattern_summarize(const moore_pattern *pattern,
                                               const moore_limits *limits, moore_summary *summary,
                                               moore_error *error);

/* How many states the rule has: from 2 to 256. */
MOORE_API unsigned moore_pattern_states(const moore_pattern *pattern);

/* Gives the cells of a bounded grid, and returns false on the infinite plane. A side with no bound
 * has a start of 0 and a size of 0. */
MOORE_API bool moore_pattern_grid(const moore_pattern *pattern, moore_window *grid);

/* All 0 if there are no cells. Fails with MOORE_BAD_ARGUMENT if a window cannot hold the numbers; a
 * summary always can. */
MOORE_API moore_status moore_pattern_bounding_box(const moore_pattern *pattern, moore_window *box,
                                                  moore_error *error);

/* Cells of one state, not 0, side by side in a row. */
typedef struct moore_cells {
    int64_t x, y, length;
    unsigned state;
} moore_cells;

/* Visits the cells in reading order, until `visit` returns false, which gives MOORE_CANCELLED.
 * Fails with MOORE_BAD_ARGUMENT if any lies 2^61 or more from the origin. */
MOORE_API moore_status moore_pattern_visit(const moore_pattern *pattern,
                                           bool (*visit)(void *context, moore_cells cells),
                                           void *context, const moore_limits *limits,
                                           moore_error *error);

/* Changing. These never expand a pattern into cells. They refuse to put a cell off a bounded grid,
 * and a pattern stays as it was when they fail. */

/* The steps are taken in this order. Turns and flips are about the cell 0,0, or about the middle of
 * a bounded grid. */
typedef struct moore_transform {
    size_t size;         /* sizeof(moore_transform) */
    int quarter_turns;   /* clockwise: one takes x,y to -y,x */
    bool flip_x, flip_y; /* reverse that coordinate */
    const char *dx, *dy; /* integers such as "-5", "1e6" or "2^100"; NULL is 0 */
} moore_transform;

#define MOORE_TRANSFORM_INIT                                                                       \
    { sizeof(moore_transform), 0, false, false, NULL, NULL }

MOORE_API moore_status moore_pattern_transform(moore_pattern *pattern,
                                               const moore_transform *transform,
                                               const moore_limits *limits, moore_error *error);

/* The cells keep their places and their states, which the rule must have. */
MOORE_API moore_status moore_pattern_set_rule(moore_pattern *pattern, const char *rule,
                                              const moore_limits *limits, moore_error *error);

/* Writing */

/* An apgcode says what a pattern does, so it comes from moore/identify.h. */
typedef enum moore_format {
    MOORE_FORMAT_RLE,
    MOORE_FORMAT_CELLS,
    MOORE_FORMAT_LIFE105,
    MOORE_FORMAT_LIFE106,
    MOORE_FORMAT_MACROCELL,
    MOORE_FORMAT_GRID, /* rows of 'X' and '.': the whole of a bounded grid, or the bounding box */
    MOORE_FORMAT_JUDGE /* the same, after a line "rows columns steps" */
} moore_format;

/* Fails with MOORE_BAD_ARGUMENT, before it writes anything, if the format cannot hold the states,
 * or lists cells one by one and there are too many. The pattern is not changed, but it may need
 * room for the work. */
MOORE_API moore_status moore_pattern_write(moore_pattern *pattern, moore_format format,
                                           moore_sink sink, const moore_limits *limits,
                                           moore_error *error);

/* Writes only the cells in `region`: x, y, width and height, as integers such as "-5" or "2^100".
 * The grid, the judge's format and plaintext draw exactly that rectangle. NULL means the whole. */
MOORE_API moore_status moore_pattern_write_region(moore_pattern *pattern, moore_format format,
                                                  const char *const region[4], moore_sink sink,
                                                  const moore_limits *limits, moore_error *error);

enum {
    MOORE_LOSES_RULE = 1,       /* it would be read back as B3/S23 on the infinite plane */
    MOORE_LOSES_POSITION = 2,   /* the format keeps none */
    MOORE_LOSES_GENERATION = 4, /* it would be read back as 0 */
    MOORE_LOSES_PARITY = 8,   /* so the background, which a B0 rule has made alive, would be dead */
    MOORE_LOSES_MARKS = 16,   /* of a History or Super rule, since they were not to be kept */
    MOORE_LOSES_BOUNDARY = 32 /* among those marks, so the pattern would evolve differently */
};

/* What writing leaves out, beside notes: a set of the flags above. */
MOORE_API unsigned moore_pattern_losses(const moore_pattern *pattern, moore_format format);

#endif
