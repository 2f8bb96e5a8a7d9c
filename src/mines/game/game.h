/* A game that is part of a larger job. */
#ifndef MOORE_MINES_GAME_GAME_H
#define MOORE_MINES_GAME_GAME_H

#include "base/job.h"
#include "moore/game.h"

/* The memory that a game holds, for the caller to charge to its budget. */
uint64_t game_bytes(size_t width, size_t height);

/* Like moore_game_new, within the job's time. */
moore_status game_new(const moore_field *field, struct job *job, moore_game **game);

#endif
