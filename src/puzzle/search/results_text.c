#include "puzzle/search/results_text.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>

/* Ends a line that has begun with its word. */
static void write_entry(struct entry entry, struct buffer *text) {
    buffer_printf(text, " %" PRIu64, entry.generation);
    for (size_t i = 0; i < entry.cells.count; i++)
        buffer_printf(text, " %d,%d", (int)entry.cells.at[i].x, (int)entry.cells.at[i].y);
    buffer_printf(text, "\n");
}

static void write_ranking(const char *word, struct ranking *ranking, struct buffer *text) {
    if (ranking->count > ranking->sorted)
        ranking_sort(ranking);
    for (const struct entry *entry = ranking->at; entry && entry < ranking->at + ranking->count;
         entry++) {
        buffer_printf(text, "%s", word);
        if (entry->distance)
            buffer_printf(text, " %" PRIu64, entry->distance);
        write_entry(*entry, text);
    }
}

static void write_arrivals(const char *word, const struct map *arrivals, struct buffer *text) {
    for (size_t i = 0; i < arrivals->count; i++) {
        const struct arrival *arrival = map_value_at(arrivals, i);
        uint64_t hash = (uint64_t)map_key_at(arrivals, i)->a;
        struct bounds shifts = arrival->shifts;
        if (arrival->starts > 1)
            buffer_printf(text, "%s %" PRIu64 "\n", word, hash);
        else
            buffer_printf(text, "%s %" PRIu64 " once %d,%d %d,%d\n", word, hash, (int)shifts.left,
                          (int)shifts.top, (int)shifts.right, (int)shifts.bottom);
    }
}

static void write_all(struct results *results, struct buffer *text) {
    for (size_t cells = 0; cells < LENGTH(results->counts); cells++)
        if (results->counts[cells].runs)
            buffer_printf(text, "cells %zu runs %" PRIu64 " open %" PRIu64 "%s\n", cells,
                          results->counts[cells].runs, results->counts[cells].open,
                          results->lacks_larger_answers ? "" : " extensible");
    if (results->samples)
        buffer_printf(text, "samples %" PRIu64 "\n", results->samples);
    write_ranking("open", &results->open, text);
    write_ranking("answer", &results->answers, text);
    write_ranking("miss", &results->misses, text);
    for (size_t i = 0; i < results->destinations.count; i++) {
        const struct map_key *shift = map_key_at(&results->destinations, i);
        buffer_printf(text, "destination %" PRId64 ",%" PRId64, shift->a, shift->b);
        write_entry(*(const struct entry *)map_value_at(&results->destinations, i), text);
    }
    write_arrivals("arrival", &results->arrivals, text);
    write_arrivals("shape", &results->shapes, text);
}

void results_write_text(struct results *counted, struct results *best, struct buffer *text) {
    if (counted) {
        pthread_mutex_lock(&counted->lock);
        write_all(counted, text);
        pthread_mutex_unlock(&counted->lock);
    }
    pthread_mutex_lock(&best->lock);
    if (best != counted && best->has_answer) {
        buffer_printf(text, "answer");
        write_entry(best->answer, text);
    }
    pthread_mutex_unlock(&best->lock);
}

moore_status results_submit(struct scheduler *scheduler, uint64_t unit, struct results *counted,
                            struct results *best, moore_error *error) {
    struct buffer text = {0};
    results_write_text(counted, best, &text);
    moore_status status = buffer_status(&text, error);
    if (status == MOORE_OK)
        status = scheduler_submit(scheduler, unit, buffer_span(&text), error);
    buffer_release(&text);
    return status;
}

/* Each of the functions below reads the rest of a line, after its word. MOORE_BAD_ARGUMENT means
 * that it makes no sense. */
struct line {
    struct results *results;
    const moore_puzzle *puzzle;
    moore_span text;
    struct entry entry; /* with room for all the red cells */
    struct job job;
};

static bool take_coordinate(moore_span *text, const char *before, int32_t *value) {
    uint64_t size = 0;
    if (!span_take(text, before))
        return false;
    bool is_negative = span_take(text, "-");
    if (!span_take_number(text, "", &size) || size > PUZZLE_REACH)
        return false;
    *value = is_negative ? -(int32_t)size : (int32_t)size;
    return true;
}

static bool take_point(moore_span *text, struct point *point) {
    return take_coordinate(text, " ", &point->x) && take_coordinate(text, ",", &point->y);
}

static bool take_entry(struct line *line) {
    struct points *cells = &line->entry.cells;
    if (!span_take_number(&line->text, " ", &line->entry.generation))
        return false;
    for (cells->count = 0; !span_take(&line->text, "\n");) {
        struct point cell;
        if (!take_point(&line->text, &cell) || !points_hold(line->puzzle->red, cell) ||
            (cells->count && point_compare(&cells->at[cells->count - 1], &cell) >= 0))
            return false;
        cells->at[cells->count++] = cell;
    }
    return true;
}

static moore_status add_counts(struct line *line) {
    struct results *results = line->results;
    uint64_t cells = 0;
    struct counts counts;
    if (!span_take_number(&line->text, " ", &cells) || cells >= LENGTH(results->counts) ||
        !span_take_number(&line->text, " runs ", &counts.runs) ||
        !span_take_number(&line->text, " open ", &counts.open))
        return MOORE_BAD_ARGUMENT;
    results->lacks_larger_answers |= !span_take(&line->text, " extensible");
    results->counts[cells].runs += counts.runs;
    results->counts[cells].open += counts.open;
    return span_take(&line->text, "\n") ? MOORE_OK : MOORE_BAD_ARGUMENT;
}

static moore_status add_samples(struct line *line) {
    uint64_t samples = 0;
    if (!span_take_number(&line->text, " ", &samples) || !span_take(&line->text, "\n"))
        return MOORE_BAD_ARGUMENT;
    line->results->samples += samples;
    return MOORE_OK;
}

static moore_status add_open(struct line *line) {
    return take_entry(line) ? ranking_add(&line->results->open, line->entry, line->job.error)
                            : MOORE_BAD_ARGUMENT;
}

static moore_status add_miss(struct line *line) {
    if (!span_take_number(&line->text, " ", &line->entry.distance) || !line->entry.distance ||
        !take_entry(line))
        return MOORE_BAD_ARGUMENT;
    return ranking_add(&line->results->misses, line->entry, line->job.error);
}

static moore_status add_answer(struct line *line) {
    if (!take_entry(line) || !line->entry.generation)
        return MOORE_BAD_ARGUMENT;
    return results_add_answer(line->results, line->puzzle, line->entry, &line->job);
}

static moore_status add_destination(struct line *line) {
    struct point shift;
    if (!take_point(&line->text, &shift) || !take_entry(line) || !line->entry.generation ||
        line->puzzle->goal != GOAL_TRANSPORT)
        return MOORE_BAD_ARGUMENT;
    return results_add_destination(line->results, line->puzzle, shift, line->entry, &line->job);
}

static moore_status add_to_arrivals(struct line *line, struct map *arrivals) {
    uint64_t hash = 0;
    struct point first = {0, 0}, last = {0, 0};
    if (!span_take_number(&line->text, " ", &hash))
        return MOORE_BAD_ARGUMENT;
    bool is_once = span_take(&line->text, " once");
    if ((is_once &&
         (!take_point(&line->text, &first) || !take_point(&line->text, &last) ||
          last.x - first.x >= PICTURE_SIDE_MAX || last.y - first.y >= PICTURE_SIDE_MAX)) ||
        !span_take(&line->text, "\n"))
        return MOORE_BAD_ARGUMENT;
    struct arrival arrival = {is_once ? 1 : 2, {first.x, first.y, last.x, last.y}};
    return arrivals_add(arrivals, hash, arrival, line->job.error);
}

static moore_status add_arrival(struct line *line) {
    return add_to_arrivals(line, &line->results->arrivals);
}

static moore_status add_shape(struct line *line) {
    return add_to_arrivals(line, &line->results->shapes);
}

static moore_status add_line(struct line *line) {
    static const struct {
        const char *word;
        moore_status (*add)(struct line *line);
        bool takes_lock; /* by itself, since it lets go while the judge works */
    } kinds[] = {{"shape", add_shape, false},  {"arrival", add_arrival, false},
                 {"cells", add_counts, false}, {"samples", add_samples, false},
                 {"open", add_open, false},    {"miss", add_miss, false},
                 {"answer", add_answer, true}, {"destination", add_destination, true}};
    line->entry.distance = 0;
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        if (!span_take(&line->text, kinds[i].word))
            continue;
        if (kinds[i].takes_lock)
            return kinds[i].add(line);
        pthread_mutex_lock(&line->results->lock);
        moore_status status = kinds[i].add(line);
        pthread_mutex_unlock(&line->results->lock);
        return status;
    }
    return MOORE_BAD_ARGUMENT;
}

moore_status results_add_text(struct results *results, const moore_puzzle *puzzle, moore_span text,
                              moore_error *error) {
    struct line line = {results, puzzle, text,
                        .entry.cells.at = malloc(puzzle->red.count * sizeof(struct point))};
    job_start(&line.job, NULL, error);
    moore_status status = line.entry.cells.at ? MOORE_OK : FAIL_MEMORY(error);
    while (status == MOORE_OK && line.text.size > 0)
        status = add_line(&line);
    free(line.entry.cells.at);
    return status == MOORE_BAD_ARGUMENT ? checkpoint_fail_malformed(error) : status;
}
