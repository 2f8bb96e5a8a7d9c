#include "io/interrupt.h"

#include "basics.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>
#include <time.h>

static atomic_int caught;
static atomic_bool is_timing, has_expired;
static void (*_Atomic cleanup)(void);

static void note_signal(int number) {
    static atomic_long first_time;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    /* timeout(1) sends each signal twice in a row, which must not end the process. */
    if (caught && now.tv_sec - first_time > 1) {
        void (*function)(void) = cleanup;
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

void interrupt_set_cleanup(void (*function)(void)) {
    cleanup = function;
}

bool interrupt_came(void) {
    return caught != 0;
}

void interrupt_raise_again(void) {
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}

static void note_expiry(int number) {
    (void)number;
    has_expired = true;
}

/* The signal repeats, since one that comes just before a wait does not end it. */
void interrupt_start_timer(double seconds) {
    const double longest = 1e8; /* some systems refuse more */
    long long microseconds = (long long)((seconds < longest ? seconds : longest) * 1e6);
    struct itimerval timer = {
        .it_value = {(time_t)(microseconds / 1000000), (suseconds_t)(microseconds % 1000000)},
        .it_interval = {0, 50000}};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_expiry}, NULL);
    is_timing = setitimer(ITIMER_REAL, &timer, NULL) == 0;
}

bool interrupt_timer_expired(void) {
    return has_expired;
}

bool interrupt_stop_timer(void) {
    if (atomic_exchange(&is_timing, false))
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 0}}, NULL);
    return atomic_exchange(&has_expired, false);
}
