/* How a solution's output differs from the answer. */
#ifndef MOORE_CLI_REPORT_COMPARISON_H
#define MOORE_CLI_REPORT_COMPARISON_H

#include "report/json.h"

/* Such as "wrong answer". */
const char *grade_name(moore_grade grade);

/* These print what a wrong answer has besides its grade and reason. */
void comparison_print_details(const moore_comparison *comparison, moore_task task,
                              struct output *output);
void comparison_print_json_details(const moore_comparison *comparison, struct json *json);

/* Prints the words with a capital letter. */
void print_capitalised(struct output *output, const char *words);

#endif
