/* Ctrl-C and its kin. They only raise a flag, so that the command can say how far it got and leave
 * no half-written file. Another one, a second or two later, ends the process at once. */
#ifndef MOORE_CLI_IO_INTERRUPT_H
#define MOORE_CLI_IO_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_came(void);

/* Sets a function, safe in a signal handler, to be called before the process ends at once. */
void interrupt_set_rescue(void (*function)(void));

/* Dies of the signal, if one came, so that a calling shell stops too. */
void interrupt_obey(void);

#endif
