#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int caught;

static void note_signal(int number) {
    caught = number;
}

void interrupt_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    /* Without SA_RESTART, a read that is waiting returns. */
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND}, before;
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        if (sigaction(numbers[i], &action, &before) == 0 && before.sa_handler == SIG_IGN)
            sigaction(numbers[i], &before, NULL); /* as under nohup */
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the file size limit fails with a message */
}

bool interrupt_came(void) {
    return caught != 0;
}

void interrupt_obey(void) {
    if (caught)
        raise(caught);
}
