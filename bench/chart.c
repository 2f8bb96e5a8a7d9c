#include "chart.h"

#include "base/buffer.h"
#include "bench.h"

#include <math.h>

enum { WIDTH = 860, LEFT = 250, TOP = 44, DECADE = 170, BAR = 32, PITCH = 44, LABEL_GAP = 50 };

static struct buffer rows;
static int bottom = TOP;

static double x_of(double ratio) {
    return (double)LEFT + (double)DECADE * log10(ratio);
}

void chart_add(const char *collection, const double *ratios, size_t count) {
    double median = ratios[count / 2], end = x_of(median);
    buffer_printf(&rows, "<text x='%d' y='%d' text-anchor='end'>%s: median %.1f&#215;</text>\n",
                  LEFT - LABEL_GAP, bottom + BAR / 2 + 4, collection, median);
    /* A bar starts where the two are equally fast. */
    buffer_printf(&rows, "<rect x='%.0f' y='%d' width='%.0f' height='%d' fill='#c5d9ee'/>\n",
                  fmin(end, LEFT), bottom, fabs(end - (double)LEFT), BAR);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&rows, "<circle cx='%.0f' cy='%d' r='1.5' fill='#17395c'/>\n",
                      x_of(ratios[i]), bottom + 2 + (int)(i * 11 % (BAR - 3)));
    bottom += PITCH;
}

void chart_write(const char *path) {
    if (rows.failed)
        die("out of memory");
    FILE *file = create_file(path);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='%d' y='24' font-size='14' font-weight='bold'>How many times as fast as "
            "bgolly moore is, on each of Golly's patterns</text>\n",
            WIDTH, bottom + 28, LEFT);
    for (int ratio = 1; ratio <= 1000; ratio *= 10)
        fprintf(file,
                "<path d='M%.0f %dV%d' stroke='#ccc'/>"
                "<text x='%.0f' y='%d' text-anchor='middle'>%d&#215;</text>\n",
                x_of(ratio), TOP - 6, bottom, x_of(ratio), bottom + 16, ratio);
    fprintf(file, "%s</svg>\n", rows.size ? rows.bytes : "");
    finish_file(file, path);
}
