/* Small uses of the whole public API. out_of_memory.c runs each with every allocation failing in
 * turn, and threaded.c runs them side by side under ThreadSanitizer. */
#ifndef MOORE_TESTS_SCENARIOS_SCENARIO_H
#define MOORE_TESTS_SCENARIOS_SCENARIO_H

#include "base/error.h"
#include "moore/moore.h"

enum { FILE_COUNT = 12, FILE_CAPACITY = 1 << 15 };

struct file {
    char name[80];
    char bytes[FILE_CAPACITY];
    size_t size;
};

/* One run of a scenario. It allocates nothing itself, and test_end frees the handles. */
struct test {
    moore_limits limits;
    bool is_large; /* the jobs should be long enough for their threads to meet */
    moore_error error;
    uint64_t digest;     /* of the results, which are the same on every run */
    bool broke_contract; /* the library did what its headers rule out */

    moore_span unread;
    struct file files[FILE_COUNT];
    size_t file_count;

    moore_gzip *gzip;
    moore_field *field;
    moore_minefields *minefields;
    moore_test *contest;
    moore_position *position;
    moore_odds *odds;
    moore_game *game;
    moore_pattern *pattern, *copy;
    moore_identity *identity;
    moore_census *census;
    moore_puzzle *puzzle;
    moore_ruling *ruling;
    moore_solution *solution;
    moore_audit *audit;
};

void test_start(struct test *test, unsigned threads);
void test_end(struct test *test);

/* The source lasts until the next. */
moore_source test_source(struct test *test, const char *text);

/* Each of these adds to the digest. The text may be NULL. */
moore_sink test_sink(struct test *test);
void note_number(struct test *test, uint64_t number);
void note_text(struct test *test, const char *text);
moore_status note_pattern(struct test *test, moore_pattern *pattern);

/* Turns a result that was left undecided, for this reason, into a failure. */
moore_status test_gave_up(struct test *test, const char *reason);

moore_sink file_sink(struct file *file);

static inline moore_span file_span(const struct file *file) {
    return (moore_span){file->bytes, file->size};
}

struct scenario {
    const char *name;
    moore_status (*run)(struct test *test, int variant);
    int variants;
};

#define SCENARIO(run, variants)                                                                    \
    { #run, run, variants }

/* Each list ends with a NULL name, and the list of lists with NULL. */
extern const struct scenario field_scenarios[], pattern_scenarios[], search_scenarios[];
extern const struct scenario *const scenario_lists[];

#endif
