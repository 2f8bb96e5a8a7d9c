/* Timing whole processes. */
#include "base/arithmetic.h"
#include "base/job.h"
#include "bench.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A child's peak memory starts from its parent's, which Linux lets the parent forget. */
static void forget_own_peak(void) {
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (control) {
        fputs("5", control);
        fclose(control);
    }
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static _Noreturn void die_of(const char *program) {
    char message[1024] = "";
    FILE *messages = fopen("messages.out", "r");
    if (messages) {
        message[fread(message, 1, sizeof message - 1, messages)] = '\0';
        fclose(messages);
    }
    die("%s failed\n%s", program, message);
}

static void interrupt_wait(int signal) {
    (void)signal;
}

/* Makes a wait fail after so many `seconds`, and again soon after; 0 stops that. */
static void set_alarm(double seconds) {
    struct timeval first = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt_wait}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, seconds > 0 ? 10000 : 0}, first}, NULL);
}

/* Returns the status that wait gives. A limit of 0 is none. */
static int run(const char *const *words, const char *output, double limit, struct cost *cost) {
    int file = open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "messages.out",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    forget_own_peak();

    double start = clock_seconds();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) != 0)
        die_of(words[0]);
    set_alarm(limit);
    while (wait4(child, &status, 0, &usage) != child)
        kill(child, SIGKILL);
    *cost = (struct cost){clock_seconds() - start, (double)usage.ru_maxrss * 1024,
                          seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
    set_alarm(0);
    posix_spawn_file_actions_destroy(&actions);
    close(file);
    return status;
}

struct cost run_to_status(const char *const *words, const char *output, int expected) {
    struct cost cost;
    if (run(words, output, 0, &cost) != W_EXITCODE(expected, 0))
        die_of(words[0]);
    return cost;
}

bool run_within(const char *const *words, const char *output, double seconds, struct cost *cost) {
    return run(words, output, seconds, cost) == 0;
}

struct cost run_process(const char *const *words, const char *output) {
    return run_to_status(words, output, 0);
}

void time_in_turn(const char *const *first, const char *const *second, int repeats,
                  struct cost costs[2]) {
    for (int i = 0; i < 2 * repeats; i++) {
        struct cost cost =
            i % 2 ? run_process(second, "second.out") : run_process(first, "first.out");
        struct cost best = i < 2 ? cost : costs[i % 2];
        costs[i % 2] = (struct cost){MIN(best.seconds, cost.seconds), MIN(best.bytes, cost.bytes),
                                     MIN(best.processor_seconds, cost.processor_seconds)};
    }
}

bool is_installed(const char *program) {
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        char path[4096];
        size_t size = strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)size, folders, program);
        if (access(path, X_OK) == 0)
            return true;
        folders += size + (folders[size] == ':');
    }
    return false;
}
