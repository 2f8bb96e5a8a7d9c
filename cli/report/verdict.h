/* What the commands for puzzles share in their reports. */
#ifndef MOORE_CLI_REPORT_VERDICT_H
#define MOORE_CLI_REPORT_VERDICT_H

#include "command.h"

enum exit_code verdict_exit_code(moore_verdict verdict);

/* "No answer of up to 3 cells meets the goal by generation 87." */
void print_claim(struct output *output, const char *kind, uint64_t population,
                 uint64_t generations);

/* Checks the name of --scene, before a long job. */
moore_status scene_check_name(struct call *call);

/* Writes it in the format that the output's name asks for. */
moore_status scene_write_and_free(moore_pattern *scene, struct output *output, moore_error *error);

#endif
