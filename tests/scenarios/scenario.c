#include "scenarios/scenario.h"

#include <string.h>

const struct scenario *const scenario_lists[] = {field_scenarios, pattern_scenarios,
                                                 search_scenarios, NULL};

void test_start(struct test *test, unsigned threads) {
    memset(test, 0, sizeof *test);
    test->limits = (moore_limits){sizeof test->limits, .threads = threads};
}

void test_end(struct test *test) {
    moore_gzip_free(test->gzip);
    moore_field_free(test->field);
    moore_minefields_free(test->minefields);
    moore_test_free(test->contest);
    moore_position_free(test->position);
    moore_odds_free(test->odds);
    moore_game_free(test->game);
    moore_pattern_free(test->pattern);
    moore_pattern_free(test->copy);
    moore_identity_free(test->identity);
    moore_census_free(test->census);
    moore_ruling_free(test->ruling);
    moore_solution_free(test->solution);
    moore_audit_free(test->audit);
    moore_puzzle_free(test->puzzle);
}

moore_source test_source(struct test *test, const char *text) {
    test->unread = (moore_span){text, strlen(text)};
    return moore_span_source(&test->unread);
}

void note_number(struct test *test, uint64_t number) {
    test->digest = (test->digest + number + 1) * 0x100000001B3;
}

static bool note_bytes(void *test, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        note_number(test, ((const uint8_t *)bytes)[i]);
    return true;
}

moore_sink test_sink(struct test *test) {
    return (moore_sink){note_bytes, test};
}

void note_text(struct test *test, const char *text) {
    note_bytes(test, text, text ? strlen(text) + 1 : 0);
}

moore_status note_pattern(struct test *test, moore_pattern *pattern) {
    return moore_pattern_write(pattern, MOORE_FORMAT_RLE, test_sink(test), &test->limits,
                               &test->error);
}

moore_status test_gave_up(struct test *test, const char *reason) {
    return FAIL(&test->error, MOORE_OUT_OF_MEMORY, "%s", reason);
}

static bool add_to_file(void *context, const void *bytes, size_t size) {
    struct file *file = context;
    if (size > FILE_CAPACITY - file->size)
        return false;
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

moore_sink file_sink(struct file *file) {
    file->size = 0;
    return (moore_sink){add_to_file, file};
}
