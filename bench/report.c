#include "report.h"

#include "base/arithmetic.h"
#include "bench.h"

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

/* All texts are the benchmark's own, and need no escapes in JSON. */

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
