/* What a pattern is, as words or JSON. */
#ifndef MOORE_CLI_REPORT_IDENTITY_H
#define MOORE_CLI_REPORT_IDENTITY_H

#include "command.h"

void identity_print(struct call *call, const moore_identity *identity);

#endif
