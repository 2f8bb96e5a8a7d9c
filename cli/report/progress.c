#include "report/progress.h"

#include "basics.h"

#include "io/interrupt.h"

#include <time.h>
#include <unistd.h>

static const double quiet_seconds = 0.5; /* a job that ends sooner shows nothing */

static bool is_shown;

/* The first report of the current stage of the job, from which its rate is measured. */
static moore_progress first;
static double first_time;

static void print_amount(double amount) {
    if (amount < 1e6)
        fprintf(stderr, "%.0f", amount);
    else
        fprintf(stderr, "%.3g", amount);
}

static void print_time_left(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}};
    size_t unit = 0;
    while (unit + 1 < LENGTH(units) && seconds >= 2 * units[unit + 1].seconds)
        unit++;
    fputs(", ", stderr);
    print_amount(seconds / units[unit].seconds);
    fprintf(stderr, " %s left", units[unit].name);
}

static void print_line(const moore_progress *progress, double rate) {
    fputc('\r', stderr);
    print_amount(progress->done);
    if (progress->total > 0) {
        fputs(" of ", stderr);
        print_amount(progress->total);
    }
    fprintf(stderr, " %s, ", progress->unit);
    print_amount(rate);
    fputs(" a second", stderr);
    if (progress->total > progress->done && rate > 0)
        print_time_left((progress->total - progress->done) / rate);
    fputs("\033[K", stderr);
    fflush(stderr);
    is_shown = true;
}

double progress_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool progress_show(void *context, const moore_progress *progress) {
    (void)context;
    double now = progress_clock();
    if (progress->unit != first.unit || progress->total != first.total ||
        progress->done < first.done) {
        first = *progress;
        first_time = now;
    }
    if (now - first_time >= quiet_seconds && isatty(STDERR_FILENO))
        print_line(progress, (progress->done - first.done) / (now - first_time));
    return !interrupt_came();
}

void progress_erase(void) {
    if (is_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    is_shown = false;
}
