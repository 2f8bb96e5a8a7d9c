/* moore mines play */
#include "options/deal.h"
#include "report/layouts.h"
#include "tui/play/session.h"

#include <inttypes.h>

static void print_score(struct call *call, const struct session *session) {
    uint64_t games = session->wins + session->losses;
    if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_count(&json, "games", games);
        json_count(&json, "wins", session->wins);
        json_string(&json, "seed", session->deal.seed);
        json_end(&json);
    } else if (games > 0) {
        output_printf(&call->output, "You won %" PRIu64 " of %" PRIu64 " game%s.\n", session->wins,
                      games, plural(games));
    }
}

static moore_status play(struct call *call, struct session *session) {
    TRY(operand(call, 0) ? layouts_read_to_play(call, &session->loaded)
                         : moore_deal_check(&session->deal, &call->error));
    TRY(terminal_open(&session->terminal, &call->error));
    moore_status status = controls_run(session);
    terminal_close();
    if (status == MOORE_OK)
        print_score(call, session);
    return status;
}

static moore_status run(struct call *call) {
    struct session session = {.call = call, .has_first = call->options[OPTION_FIRST_CLICK] != NULL};
    struct new_seed seed = new_seed();
    TRY(deal_options_read(call, LEVEL_BEGINNER, &session.deal));
    session.deal.seed = session.deal.seed ? session.deal.seed : seed.text;
    moore_status status = play(call, &session);
    session_release(&session);
    moore_minefields_free(session.loaded);
    return status;
}

const struct command mines_play_command = {
    .name = "mines play",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "play Minesweeper in the terminal",
    .description =
        "Plays new fields, on which the first click is safe, or those in FILE, which may\n"
        "be in any form that 'moore mines' takes. A field larger than the screen scrolls.\n\n"
        "  arrows, hjkl, wasd        move; capitals move five cells\n"
        "  Page Up, Down, Home, End  move by a screen; the wheel scrolls too\n"
        "  space, Enter, left click  open a cell; on a number with all its flags, chord\n"
        "  f, right click            set or remove a flag\n"
        "  ?                         hint: go to a safe cell, or else to the best guess\n"
        "  o                         show the odds of every cell\n"
        "  u                         undo a move\n"
        "  [, ]                      after the game: review each move, with its odds\n"
        "  x                         save the position for 'moore mines solve'\n"
        "  n, r                      start a new field, or this one again\n"
        "  1, 2, 3, g                choose a level; switch guessing off or on\n"
        "  p, q                      pause; quit\n",
    .examples = "  moore mines play\n"
                "  moore mines play --level expert --no-guess\n"
                "  moore mines play board.mbf\n",
    .options =
        (const enum option_id[]){OPTION_DIALECT, OPTION_LEVEL, OPTION_FIELD_SIZE, OPTION_MINES,
                                 OPTION_FIRST_CLICK, OPTION_CLICK_RULES, OPTION_NO_GUESS,
                                 OPTION_SEED, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
};
