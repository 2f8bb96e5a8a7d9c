#include "io/program.h"

#include "io/interrupt.h"
#include "report/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

struct process {
    pid_t id;
    int ours[STREAMS], theirs[STREAMS]; /* the two ends of each standard stream, or -1 */
    sigset_t signals_blocked;           /* before SIGCHLD was */
    struct program_limits limits;
    struct program_run *run;
};

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Starting */

/* A copy that the program does not inherit, and that is none of the standard streams even if the
 * command was started without one. */
static int private_copy(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STREAMS);
}

static bool open_input(struct process *process, const char *input) {
    FILE *file = tmpfile();
    if (!file)
        return false;
    if (fputs(input, file) != EOF && fseek(file, 0, SEEK_SET) == 0)
        process->theirs[STDIN_FILENO] = private_copy(fileno(file));
    fclose(file);
    return process->theirs[STDIN_FILENO] >= 0;
}

static bool open_pipe(struct process *process, int stream) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    process->ours[stream] = private_copy(ends[0]);
    process->theirs[stream] = private_copy(ends[1]);
    close(ends[0]);
    close(ends[1]);
    return process->theirs[stream] >= 0 && fcntl(process->ours[stream], F_SETFL, O_NONBLOCK) == 0;
}

/* Returns 0, or an errno. */
static int spawn(struct process *process, char *const *arguments) {
    extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    int cause = posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAMS && !cause; stream++)
        cause = posix_spawn_file_actions_adddup2(&actions, process->theirs[stream], stream);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &process->signals_blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    if (!cause)
        cause = posix_spawnp(&process->id, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static moore_status refuse_program(const char *name, int cause, moore_error *error) {
    if (cause == ENOENT && !strchr(name, '/') && access(name, X_OK) == 0)
        return FAIL(error, MOORE_IO_FAILED,
                    "cannot run %.100s: it is not in PATH; expected ./%.100s", name, name);
    if ((cause == ENOENT || cause == EACCES || cause == ENOEXEC) && access(name, F_OK) == 0)
        return FAIL(error, MOORE_IO_FAILED,
                    "cannot run %.100s: it is no executable program; expected it compiled, or "
                    "after its interpreter, as in: -- python3 solution.py",
                    name);
    return FAIL(error, MOORE_IO_FAILED, "cannot run %.100s: %s", name, strerror(cause));
}

static moore_status start(struct process *process, char *const *arguments, const char *input,
                          moore_error *error) {
    /* Shrinking a crash would leave hundreds of core files. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (!open_input(process, input) || !open_pipe(process, STDOUT_FILENO) ||
        !open_pipe(process, STDERR_FILENO))
        return FAIL(error, MOORE_IO_FAILED, "cannot make the program's input and output: %s",
                    strerror(errno));
    int cause = spawn(process, arguments);
    for (int stream = 0; stream < STREAMS; stream++)
        close_end(&process->theirs[stream]);
    return cause ? refuse_program(arguments[0], cause, error) : MOORE_OK;
}

/* Watching */

static size_t read_some(int *descriptor, char *bytes, size_t capacity) {
    ssize_t size = *descriptor >= 0 ? read(*descriptor, bytes, capacity) : 0;
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_end(descriptor);
    return size > 0 ? (size_t)size : 0;
}

static bool has_too_much_output(const struct process *process) {
    return process->run->output_size > process->limits.output_size;
}

/* Takes what the pipes hold now. Neither loop can be kept going by a writer that never stops. */
static void collect(struct process *process) {
    enum { ERROR_READS_MAX = 128 };
    struct program_run *run = process->run;
    for (size_t size = 1; size > 0 && !has_too_much_output(process); run->output_size += size)
        size = read_some(&process->ours[STDOUT_FILENO], run->output + run->output_size,
                         process->limits.output_size + 1 - run->output_size);
    char bytes[sizeof run->errors - 1];
    for (size_t reads = 0, size = 1; size > 0 && reads < ERROR_READS_MAX; reads++) {
        size = read_some(&process->ours[STDERR_FILENO], bytes, sizeof bytes);
        size_t kept = MIN(run->errors_size, sizeof bytes - size);
        memmove(run->errors, run->errors + run->errors_size - kept, kept);
        memcpy(run->errors + kept, bytes, size);
        run->errors_size = kept + size;
    }
}

/* It stays a zombie, so that no other process can get the number of its group before the kill. */
static bool has_ended(const struct process *process) {
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)process->id, &state, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           state.si_pid != 0;
}

/* Returns on output, on SIGCHLD, or after `seconds`. The wait is short, since a Ctrl-C that comes
 * just before it does not end it. */
static void wait_for_news(const struct process *process, double seconds) {
    fd_set pipes;
    FD_ZERO(&pipes);
    int end = 0;
    for (int stream = STDOUT_FILENO; stream < STREAMS; stream++) {
        if (process->ours[stream] >= 0 && process->ours[stream] < FD_SETSIZE) {
            FD_SET(process->ours[stream], &pipes);
            end = MAX(end, process->ours[stream] + 1);
        }
    }
    sigset_t blocked = process->signals_blocked;
    sigdelset(&blocked, SIGCHLD);
    pselect(end, &pipes, NULL, NULL, &(struct timespec){0, (long)(fmin(seconds, 0.1) * 1e9)},
            &blocked);
}

static void watch(struct process *process) {
    struct program_run *run = process->run;
    double started = progress_clock();
    bool is_over = false;
    while (!is_over && run->seconds < process->limits.seconds && !has_too_much_output(process) &&
           !interrupt_came()) {
        wait_for_news(process, process->limits.seconds - run->seconds);
        is_over = has_ended(process);
        collect(process);
        run->seconds = progress_clock() - started;
    }
    int state = 0;
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL); /* in case it has left its group */
    while (waitpid(process->id, &state, 0) < 0 && errno == EINTR)
        continue;
    run->code = WIFSIGNALED(state) ? WTERMSIG(state) : WEXITSTATUS(state);
    if (has_too_much_output(process))
        run->end = PROGRAM_TOO_MUCH_OUTPUT;
    else if (!is_over)
        run->end = PROGRAM_TOO_SLOW;
    else
        run->end = WIFSIGNALED(state) ? PROGRAM_SIGNALLED : PROGRAM_EXITED;
    run->output[run->output_size] = '\0';
}

static void note_child(int number) {
    (void)number;
}

moore_status program_run(char *const *arguments, const char *input, struct program_limits limits,
                         struct program_run *run, moore_error *error) {
    struct process process = {
        .ours = {-1, -1, -1}, .theirs = {-1, -1, -1}, .limits = limits, .run = run};
    *run = (struct program_run){.output = malloc(limits.output_size + 2)};
    if (!run->output)
        return FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory");

    /* SIGCHLD is let in only by pselect, so the program's end is never missed. */
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = note_child, .sa_flags = SA_RESTART}, NULL);
    sigprocmask(SIG_BLOCK, &child, &process.signals_blocked);
    moore_status status = start(&process, arguments, input, error);
    if (status == MOORE_OK)
        watch(&process);
    sigprocmask(SIG_SETMASK, &process.signals_blocked, NULL);
    for (int stream = 0; stream < STREAMS; stream++) {
        close_end(&process.ours[stream]);
        close_end(&process.theirs[stream]);
    }
    return interrupt_came() ? FAIL(error, MOORE_CANCELLED, "interrupted") : status;
}
