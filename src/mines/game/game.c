#include "mines/game/game.h"

#include "base/error.h"
#include "field/field.h"
#include "mines/odds/position.h"

#include <assert.h>
#include <stdlib.h>

enum { MINE = '*', BLOWN_UP = '!', WORK_PER_ZERO = 20 };

struct moore_game {
    moore_position *position;
    uint8_t *hints;  /* a digit or a mine for each cell, laid out as the position is */
    uint32_t *zeros; /* those revealed whose neighbours are not yet; it has room for every cell */
    uint32_t zero_count, flags, cells_left;
    bool is_lost;
};

static size_t hints_size(const moore_position *position) {
    return (size_t)position->size + KERNEL_OVERRUN;
}

static size_t zeros_size(const moore_position *position) {
    return position->size * sizeof(uint32_t);
}

uint64_t game_bytes(size_t width, size_t height) {
    return (uint64_t)position_size(width, height) * (2 + sizeof(uint32_t));
}

static moore_status lay_out(moore_game *game, const struct grid *grid, struct job *job) {
    moore_error *error = job->error;
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, error));
    uint64_t mines = grid_population(grid);
    TRY(moore_position_new(grid->width, grid->height, mines, &game->position, error));
    game->cells_left = (uint32_t)(grid->width * grid->height - mines);
    game->hints = block_new(hints_size(game->position));
    game->zeros = block_new(zeros_size(game->position));
    if (!game->hints || !game->zeros)
        return FAIL_MEMORY(error);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)grid->height; y++) {
        struct line lines[] = {grid_line(grid, y - 1), grid_line(grid, y), grid_line(grid, y + 1)};
        kernel->print_hints(lines, grid->width, (struct symbols){'0', MINE},
                            game->hints + position_cell(game->position, 0, (size_t)y));
        TRY(job_spend(job, grid->width));
    }
    return MOORE_OK;
}

moore_status game_new(const moore_field *field, struct job *job, moore_game **game) {
    *game = calloc(1, sizeof **game);
    moore_status status = *game ? lay_out(*game, &field->grid, job) : FAIL_MEMORY(job->error);
    if (status != MOORE_OK) {
        moore_game_free(*game);
        *game = NULL;
    }
    return status;
}

moore_status moore_game_new(const moore_field *field, moore_game **game, moore_error *error) {
    struct job job = {
        .error = error, .work_limit = UINT64_MAX, .next_check = UINT64_MAX}; /* no limits */
    return game_new(field, &job, game);
}

void moore_game_free(moore_game *game) {
    if (game && game->position) {
        block_free(game->hints, hints_size(game->position));
        block_free(game->zeros, zeros_size(game->position));
        moore_position_free(game->position);
    }
    free(game);
}

const moore_position *moore_game_position(const moore_game *game) {
    return game->position;
}

uint64_t moore_game_flags(const moore_game *game) {
    return game->flags;
}

uint64_t moore_game_cells_left(const moore_game *game) {
    return game->cells_left;
}

static moore_game_state state_of(const moore_game *game) {
    if (game->is_lost)
        return MOORE_GAME_LOST;
    return game->cells_left ? MOORE_GAME_ON : MOORE_GAME_WON;
}

static bool is_covered(uint8_t shows) {
    return shows == MOORE_SHOWS_HIDDEN || shows == MOORE_SHOWS_FLAG;
}

/* Reveals one safe cell. */
static void uncover(moore_game *game, uint32_t cell) {
    assert(game->cells_left > 0 && game->hints[cell] != MINE);
    uint8_t *shows = &game->position->shows[cell];
    game->flags -= *shows == MOORE_SHOWS_FLAG;
    game->cells_left--;
    *shows = game->hints[cell] - '0';
    if (*shows == 0)
        game->zeros[game->zero_count++] = cell;
}

/* One step of the flood fill that reveals an opening. */
static inline void uncover_around_zero(moore_game *game) {
    const moore_position *position = game->position;
    uint32_t zero = game->zeros[--game->zero_count];
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (is_covered(position->shows[zero + position->around[i]]))
            uncover(game, zero + position->around[i]);
}

static void reveal(moore_game *game, uint32_t cell) {
    const moore_position *position = game->position;
    if (position->shows[cell] != MOORE_SHOWS_HIDDEN)
        return;
    if (game->hints[cell] == MINE) {
        game->hints[cell] = BLOWN_UP;
        game->is_lost = true;
        return;
    }
    uncover(game, cell);
    while (game->zero_count > 0)
        uncover_around_zero(game);
}

static void toggle_flag(moore_game *game, uint32_t cell) {
    uint8_t *shows = &game->position->shows[cell];
    if (*shows == MOORE_SHOWS_HIDDEN) {
        *shows = MOORE_SHOWS_FLAG;
        game->flags++;
    } else if (*shows == MOORE_SHOWS_FLAG) {
        *shows = MOORE_SHOWS_HIDDEN;
        game->flags--;
    }
}

static void chord(moore_game *game, uint32_t cell) {
    const moore_position *position = game->position;
    unsigned flags = 0;
    for (size_t i = 0; i < NEIGHBOURS; i++)
        flags += position->shows[cell + position->around[i]] == MOORE_SHOWS_FLAG;
    for (size_t i = 0; i < NEIGHBOURS && flags == position->shows[cell]; i++)
        reveal(game, cell + position->around[i]);
}

static bool contains(const moore_game *game, size_t x, size_t y) {
    return x < game->position->width && y < game->position->height;
}

static moore_game_state play(moore_game *game, void (*move)(moore_game *, uint32_t), size_t x,
                             size_t y) {
    if (state_of(game) == MOORE_GAME_ON && contains(game, x, y))
        move(game, position_cell(game->position, x, y));
    return state_of(game);
}

moore_game_state moore_game_reveal(moore_game *game, size_t x, size_t y) {
    return play(game, reveal, x, y);
}

moore_game_state moore_game_toggle_flag(moore_game *game, size_t x, size_t y) {
    return play(game, toggle_flag, x, y);
}

moore_game_state moore_game_chord(moore_game *game, size_t x, size_t y) {
    return play(game, chord, x, y);
}

bool moore_game_blew_up(const moore_game *game, size_t x, size_t y) {
    return contains(game, x, y) && game->hints[position_cell(game->position, x, y)] == BLOWN_UP;
}

static moore_status reveal_opening(moore_game *game, uint32_t zero, struct job *job) {
    uncover(game, zero);
    while (game->zero_count > 0) {
        uncover_around_zero(game);
        TRY(job_spend(job, WORK_PER_ZERO));
    }
    return MOORE_OK;
}

/* One click for each opening, and then one for each safe cell that is left. */
static moore_status count_clicks(moore_game *game, struct job *job, uint64_t *clicks) {
    const moore_position *position = game->position;
    uint64_t openings = 0;
    for (uint32_t y = 0; y < position->height; y++) {
        uint32_t first = position_cell(position, 0, y), end = first + position->width;
        for (uint32_t cell = first; cell < end; cell++)
            if (game->hints[cell] == '0' && position->shows[cell] == MOORE_SHOWS_HIDDEN) {
                TRY(reveal_opening(game, cell, job));
                openings++;
            }
        TRY(job_spend(job, position->width));
    }
    *clicks = openings + game->cells_left;
    return MOORE_OK;
}

moore_status moore_field_3bv(const moore_field *field, const moore_limits *limits, uint64_t *clicks,
                             moore_error *error) {
    moore_game *game = NULL;
    struct job job;
    *clicks = 0;
    TRY(job_start(&job, limits, error));
    size_t width = field->grid.width, height = field->grid.height;
    TRY(budget_take(&job.budget, (uint64_t)grid_bytes(width, height) + game_bytes(width, height),
                    error));
    TRY(game_new(field, &job, &game));
    moore_status status = count_clicks(game, &job, clicks);
    moore_game_free(game);
    return status;
}
