#include "report.h"

#include "base/arithmetic.h"
#include "bench.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *words;
    double scale;
    bool is_upper_bound;
} comparisons[] = {[FASTER_BY_RATE] = {"x as fast", 1, false},
                   [FASTER_BY_TIME] = {"x as fast", 1, false},
                   [SHARE_AT_LEAST] = {"% of it", 100, false},
                   [SHARE_AT_MOST] = {"% of it", 100, true},
                   [TIMES_AT_MOST] = {"x as much", 1, true}};

static struct row {
    char work[64];
    struct figure ours, other;
    enum comparison comparison;
    double ratio, target;
} rows[200];
static size_t row_count;

static bool meets_target(const struct row *row) {
    return comparisons[row->comparison].is_upper_bound ? row->ratio <= row->target
                                                       : row->ratio >= row->target;
}

void report_print_heading(const char *kernel) {
    printf("Kernel: %s\n\n%-44s %8s %-8s %-23s %8s %-9s  %s\n", kernel, "Work", "moore", "",
           "Against", "Ratio", "", "Target");
}

static void print_row(const struct row *row) {
    printf("%-44s %8.4g %-8s %-14s ", row->work, row->ours.value, row->ours.name, row->other.name);
    if (row->other.value == 0)
        printf("is not installed");
    else
        printf("%8.4g %8.*f %-9s", row->other.value, row->ratio < 10 ? 2 : 1, row->ratio,
               comparisons[row->comparison].words);
    if (row->other.value != 0 && row->target != 0)
        printf("  %s %.3g%s",
               comparisons[row->comparison].is_upper_bound ? "<=" : ">=", row->target,
               meets_target(row) ? "" : " MISSED");
    printf("\n");
    fflush(stdout);
}

double report(const char *work, struct figure ours, struct figure other, enum comparison comparison,
              double target) {
    struct row row = {.ours = ours, .other = other, .comparison = comparison, .target = target};
    snprintf(row.work, sizeof row.work, "%s", work);
    if (other.value != 0) {
        row.ratio =
            comparison == FASTER_BY_TIME ? other.value / ours.value : ours.value / other.value;
        row.ratio *= comparisons[comparison].scale;
        if (row_count == LENGTH(rows))
            die("there are more results than the table holds");
        rows[row_count++] = row;
    }
    print_row(&row);
    return row.ratio;
}

/* All texts are the benchmark's own, and need no escapes in JSON or SVG. */

void report_write_json(const char *path, const char *kernel) {
    FILE *file = create_file(path);
    fprintf(file, "{\"kernel\":\"%s\",\"results\":[", kernel);
    for (const struct row *row = rows; row < rows + row_count; row++) {
        fprintf(file,
                "%s\n{\"work\":\"%s\",\"moore\":%.5g,\"unit\":\"%s\",\"against\":\"%s\","
                "\"other\":%.5g,\"ratio\":%.4g,\"ratio_unit\":\"%s\"",
                row == rows ? "" : ",", row->work, row->ours.value, row->ours.name, row->other.name,
                row->other.value, row->ratio, comparisons[row->comparison].words);
        if (row->target != 0)
            fprintf(file, ",\"target\":%.4g,\"met\":%s", row->target,
                    meets_target(row) ? "true" : "false");
        fputc('}', file);
    }
    fputs("\n]}\n", file);
    finish_file(file, path);
}

enum { CHART_WIDTH = 780, CHART_LEFT = 350, CHART_TOP = 44, CHART_DECADE = 120, BAR_PITCH = 24 };

static bool is_charted(const struct row *row) {
    return row->comparison <= FASTER_BY_TIME && strncmp(row->other.name, "the ", 4) != 0;
}

/* The scale is logarithmic, and a bar starts where the two are equally fast. */
static double chart_x(double ratio) {
    return (double)CHART_LEFT + (double)CHART_DECADE * log10(ratio);
}

static void draw_bar(FILE *file, const struct row *row, int y) {
    double end = chart_x(row->ratio);
    fprintf(file, "<text x='%d' y='%d' text-anchor='end'>%s, against %s</text>\n", CHART_LEFT - 8,
            y + 13, row->work, row->other.name);
    fprintf(file, "<rect x='%.0f' y='%d' width='%.0f' height='16' fill='#2f6fb3'/>\n",
            fmin(end, CHART_LEFT), y, fabs(end - (double)CHART_LEFT));
    fprintf(file, "<text x='%.0f' y='%d'>%.*f&#215;</text>\n", fmax(end, CHART_LEFT) + 6, y + 13,
            row->ratio < 10, row->ratio);
}

void report_write_chart(const char *path) {
    int bottom = CHART_TOP;
    for (const struct row *row = rows; row < rows + row_count; row++)
        bottom += is_charted(row) ? BAR_PITCH : 0;
    FILE *file = create_file(path);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='%d' y='24' font-size='14' font-weight='bold'>How many times as fast as its "
            "peer moore is</text>\n",
            CHART_WIDTH, bottom + 28, CHART_LEFT);
    for (int ratio = 1; ratio <= 1000; ratio *= 10)
        fprintf(file,
                "<path d='M%.0f %dV%d' stroke='#ccc'/>"
                "<text x='%.0f' y='%d' text-anchor='middle'>%d&#215;</text>\n",
                chart_x(ratio), CHART_TOP - 6, bottom, chart_x(ratio), bottom + 16, ratio);
    int y = CHART_TOP;
    for (const struct row *row = rows; row < rows + row_count; row++)
        if (is_charted(row)) {
            draw_bar(file, row, y);
            y += BAR_PITCH;
        }
    fputs("</svg>\n", file);
    finish_file(file, path);
}
