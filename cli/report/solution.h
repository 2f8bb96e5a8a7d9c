/* The outcome of a search, as words or JSON, with --scene and --list-open. */
#ifndef MOORE_CLI_REPORT_SOLUTION_H
#define MOORE_CLI_REPORT_SOLUTION_H

#include "command.h"

/* Checks the names of the files, before a long search. */
moore_status solution_check_files(struct call *call);

/* It also sets the call's verdict. The outcome is printed even if a file cannot be written. */
void solution_report(struct call *call, const moore_solution *solution);

#endif
