#include "describe/put.h"

static bool is_conclusive(const moore_solution *solution) {
    return (solution->outcome == MOORE_OUTCOME_NONE || solution->is_optimal) &&
           !(solution->destinations && solution->open);
}

/* The bounds that were covered, where null is no bound. A search that stopped has covered only one
 * of them in full. */
static void put_bounds(moore_value_sink sink, const moore_solution *solution) {
    bool is_by_generations = !is_conclusive(solution) &&
                             (solution->excluded > 0 || solution->method == MOORE_METHOD_SAT);
    uint64_t generations = is_by_generations ? solution->excluded : solution->max_generations;
    if (is_conclusive(solution) || is_by_generations)
        put_count_if(sink, "max_population", solution->max_population != MOORE_UNBOUNDED,
                     solution->max_population);
    else
        put_integer(sink, "max_population", (int64_t)solution->decided - 1);
    put_count_if(sink, "max_generations", generations != MOORE_UNBOUNDED, generations);
    put_count(sink, "excluded_generations", solution->excluded);
}

static void put_entries(moore_value_sink sink, const moore_solution *solution) {
    put_array(sink, "entries");
    for (size_t i = 0; i < solution->entry_count; i++) {
        const moore_entry *entry = &solution->entries[i];
        put_object(sink, NULL);
        put_rows(sink, "answer", entry->answer);
        put_count(sink, "population", entry->population);
        put_count(sink, "distance", entry->distance);
        put_count(sink, "generation", entry->generation);
        put_end(sink);
    }
    put_end(sink);
}

/* A negative estimate means that there is none. */
static void put_estimate(moore_value_sink sink, const char *key, double estimate) {
    if (estimate < 0)
        put_null(sink, key);
    else
        put_real(sink, key, estimate);
}

static void put_sampling(moore_value_sink sink, const moore_solution *solution) {
    put_count(sink, "samples", solution->samples);
    put_count(sink, "arrivals", solution->arrivals);
    put_estimate(sink, "answers_expected", solution->answers_expected);
    if (solution->destinations)
        put_estimate(sink, "destinations_expected", solution->destinations_expected);
}

static void put_map(moore_value_sink sink, const moore_solution *solution) {
    put_count_if(sink, "reach", solution->reach != MOORE_UNBOUNDED, solution->reach);
    put_array(sink, "destinations");
    for (size_t i = 0; i < solution->destination_count; i++) {
        const moore_destination *destination = &solution->destinations[i];
        put_object(sink, NULL);
        put_integer(sink, "dx", destination->dx);
        put_integer(sink, "dy", destination->dy);
        put_count(sink, "population", destination->population);
        put_count(sink, "generation", destination->generation);
        put_rows(sink, "answer", destination->answer);
        put_bool(sink, "optimal", destination->is_optimal);
        put_end(sink);
    }
    put_end(sink);
}

void moore_solution_describe(const moore_solution *solution, moore_value_sink sink) {
    static const char *const outcomes[] = {"found", "none", "undecided"};
    put_string(sink, "status", outcomes[solution->outcome]);
    put_count_if(sink, "population", solution->answer, solution->population);
    put_count_if(sink, "generation", solution->answer, solution->generation);
    put_rows(sink, "answer", solution->answer);
    put_bool(sink, "optimal", solution->is_optimal);
    put_bounds(sink, solution);
    put_count(sink, "runs", solution->runs);
    put_count(sink, "open", solution->open);
    put_string(sink, "stopped", solution->stop.status == MOORE_OK ? NULL : solution->stop.message);
    if (solution->method == MOORE_METHOD_SAMPLE)
        put_sampling(sink, solution);
    if (solution->entries)
        put_entries(sink, solution);
    if (solution->destinations)
        put_map(sink, solution);
}
