/* The options that say which minefields to deal. */
#ifndef MOORE_CLI_OPTIONS_DEAL_H
#define MOORE_CLI_OPTIONS_DEAL_H

#include "command.h"

/* A standard size. `levels` is in the order of --level's choices. */
struct level {
    size_t width, height;
    uint64_t mines;
};

enum level_id { LEVEL_BEGINNER, LEVEL_INTERMEDIATE, LEVEL_EXPERT, LEVEL_COUNT };
extern const struct level levels[LEVEL_COUNT];

/* Reads --level, --size, --mines, --first, --rules, --no-guess and --seed. --size and --mines each
 * replace that part of the level, which is `fallback` if none is named. The first click is the
 * centre and the rules are classic unless given. It leaves moore_deal_check to the caller, who may
 * have other defaults. */
moore_status deal_options_read(struct call *call, enum level_id fallback, moore_deal_options *deal);

/* The first click on a field that was read: --first, or else the one that came with it. */
moore_status first_click_read(struct call *call, const moore_minefields *fields, size_t index,
                              bool *is_known, moore_click *first);

/* A seed that no other call is likely to get, short enough to type again. */
struct new_seed {
    char text[16];
};
struct new_seed new_seed(void);

/* The seconds for which one field is sought without --timeout; 0 if its time is bounded anyway. */
double deal_time_limit(const moore_deal_options *deal);

#endif
