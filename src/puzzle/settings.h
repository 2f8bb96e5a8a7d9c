/* The values of a puzzle file's "key: value" lines. `place` is that of the value. */
#ifndef MOORE_PUZZLE_SETTINGS_H
#define MOORE_PUZZLE_SETTINGS_H

#include "base/error.h"
#include "puzzle/puzzle.h"

const char *goal_name(enum goal goal);

moore_status setting_read_goal(moore_puzzle *puzzle, const char *value, struct place place,
                               moore_error *error);
moore_status setting_read_shift(moore_puzzle *puzzle, const char *value, struct place place,
                                moore_error *error);
moore_status setting_read_rule(moore_puzzle *puzzle, const char *value, struct place place,
                               moore_error *error);
moore_status setting_read_generation(moore_puzzle *puzzle, const char *value, struct place place,
                                     moore_error *error);

#endif
