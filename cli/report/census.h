/* A census of soups, as text or JSON. */
#ifndef MOORE_CLI_REPORT_CENSUS_H
#define MOORE_CLI_REPORT_CENSUS_H

#include "command.h"

void census_print(struct call *call, const moore_census *census);

#endif
