#include "command.h"

const struct command *const commands[] = {
    /* The judge tasks */
    &life_command, &mines_hints_command, &judge_stress_command, &judge_check_command,
    &judge_generate_command, &judge_validate_command,
    /* Patterns */
    &run_command, &convert_command, &combine_command, &identify_command, &soup_command,
    &render_command, &view_command, &web_command,
    /* Puzzles */
    &puzzle_verify_command, &puzzle_solve_command, &puzzle_map_command, &puzzle_check_command,
    &puzzle_show_command, &merge_command,
    /* Minesweeper */
    &mines_solve_command, &mines_autoplay_command, &mines_generate_command, &mines_convert_command,
    &mines_play_command, NULL};
