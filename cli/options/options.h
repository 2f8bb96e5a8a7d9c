/* The one table of options, and the reading of their values. */
#ifndef MOORE_CLI_OPTIONS_OPTIONS_H
#define MOORE_CLI_OPTIONS_OPTIONS_H

#include "report/failure.h"

/* Options of different commands may share a name, if they agree on their letter. */
enum option_id {
    OPTION_GENERATIONS,
    OPTION_RULE,
    OPTION_RULE_FOLDER,
    OPTION_KEEP_MARKS,
    OPTION_TORUS,
    OPTION_SYMBOLS,
    OPTION_DIALECT,
    OPTION_LEVEL,
    OPTION_FIELD_SIZE,
    OPTION_MINES,
    OPTION_FIRST_CLICK,
    OPTION_CLICK_RULES,
    OPTION_NO_GUESS,
    OPTION_IGNORE_FLAGS,
    OPTION_GAMES,
    OPTION_ENGINE,
    OPTION_EVERY,
    OPTION_TO,
    OPTION_LAYOUT_TO,
    OPTION_ROTATE,
    OPTION_FLIP,
    OPTION_MOVE,
    OPTION_MODE,
    OPTION_OBJECTS,
    OPTION_ANSWER,
    OPTION_AT,
    OPTION_PICTURE_TO,
    OPTION_PICTURE_SIZE,
    OPTION_SCALE,
    OPTION_REGION,
    OPTION_DARK,
    OPTION_FRAMES,
    OPTION_STEP,
    OPTION_FPS,
    OPTION_BRAILLE,
    OPTION_METHOD,
    OPTION_ALL,
    OPTION_FIRST_ANSWER,
    OPTION_BEST,
    OPTION_SAMPLES,
    OPTION_MAX_POPULATION,
    OPTION_MAX_GENERATIONS,
    OPTION_SOUPS,
    OPTION_FIELDS,
    OPTION_TESTS,
    OPTION_TEST_SIZE,
    OPTION_STEPS,
    OPTION_DENSITY,
    OPTION_TIME_LIMIT,
    OPTION_SAVE,
    OPTION_SYMMETRY,
    OPTION_SEED,
    OPTION_SCENE,
    OPTION_LIST_OPEN,
    OPTION_CERTIFICATE,
    OPTION_CHECKPOINT,
    OPTION_SHARD,
    OPTION_ENCODING,
    OPTION_THREADS,
    OPTION_TIMEOUT,
    OPTION_MAX_MEMORY,
    /* Every command takes the rest. */
    OPTION_OUTPUT,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
    OPTION_FIRST_COMMON = OPTION_OUTPUT
};

struct option_entry {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what the help calls it; NULL for a flag */
    const char *help;
    const char *const *choices; /* the values allowed, ending with NULL; NULL if they are free */
};

extern const struct option_entry option_table[OPTION_COUNT];

struct call;

/* Each of these leaves its result as it is if the option was not given. */
moore_status option_count(struct call *call, enum option_id id, uint64_t *count);
moore_status option_positive_count(struct call *call, enum option_id id, uint64_t *count);
moore_status option_seconds(struct call *call, enum option_id id, double *seconds);
moore_status option_choice(struct call *call, enum option_id id, size_t *index);
moore_status option_size(struct call *call, enum option_id id, size_t *width, size_t *height);

/* Likewise for two counts with a `separator`, as for numbers_split. */
moore_status option_pair(struct call *call, enum option_id id, const char *separator,
                         const char *expected, size_t *first, size_t *second);

/* For a count that goes to the library as text. */
moore_status option_check_large_count(struct call *call, enum option_id id);

/* A value that is several numbers, which may be too large for any integer type. */
struct numbers {
    const char *at[4];
    char text[4 * MOORE_NUMBER_SIZE];
};

/* Cuts `text` at each of the `separators` in turn, where 'x' is any multiplication sign, and drops
 * blanks and plus signs. It does not check the numbers themselves. */
bool numbers_split(const char *text, const char *separators, struct numbers *numbers);

/* --at, if it was given. */
moore_status option_place(struct call *call, moore_verify_options *options);

/* X,Y,WxH or X,Y,W,H. The four are NULL if --region was not given. */
moore_status option_region(struct call *call, struct numbers *region);

moore_status option_check_encoding(struct call *call);

/* Sets the call's limits. */
moore_status option_limits(struct call *call);

/* For one of several library calls that share --timeout, counted from `start` on progress_clock.
 * The library names the time that was left, so limits_restate makes the message name the whole. */
moore_limits limits_since(const struct call *call, double start);
bool limits_are_spent(const struct call *call, double start);
moore_status limits_restate(struct call *call, moore_status status);

/* Fails with "--NAME is 'VALUE'; expected ...". */
moore_status option_refuse(struct call *call, enum option_id id, const char *expected);

/* Puts the option's name before the message that the call holds. */
moore_status option_prefix_error(struct call *call, enum option_id id);

#endif
