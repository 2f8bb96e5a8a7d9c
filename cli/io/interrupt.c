#include "io/interrupt.h"

#include "basics.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

static atomic_int caught;
static void (*_Atomic rescue)(void);

static void note_signal(int number) {
    static atomic_long first_time;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    /* timeout(1) sends each signal twice in a row, and that is not impatience. */
    if (caught && now.tv_sec - first_time > 1) {
        void (*function)(void) = rescue;
        if (function)
            function();
        signal(number, SIG_DFL);
        raise(number);
    }
    if (!caught)
        first_time = now.tv_sec;
    caught = number;
}

void interrupt_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    /* Without SA_RESTART, a read that is waiting returns. */
    struct sigaction action = {.sa_handler = note_signal}, before;
    for (size_t i = 0; i < LENGTH(numbers); i++)
        if (sigaction(numbers[i], &action, &before) == 0 && before.sa_handler == SIG_IGN)
            sigaction(numbers[i], &before, NULL); /* as under nohup */
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the file size limit fails with a message */
}

void interrupt_set_rescue(void (*function)(void)) {
    rescue = function;
}

bool interrupt_came(void) {
    return caught != 0;
}

void interrupt_obey(void) {
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}
