#include "scenarios/trial.h"

#include <string.h>

const struct scenario *const scenario_lists[] = {field_scenarios, pattern_scenarios,
                                                 search_scenarios, NULL};

void trial_start(struct trial *trial, unsigned threads) {
    memset(trial, 0, sizeof *trial);
    trial->limits = (moore_limits){sizeof trial->limits, .threads = threads};
}

void trial_end(struct trial *trial) {
    moore_gzip_free(trial->gzip);
    moore_field_free(trial->field);
    moore_minefields_free(trial->minefields);
    moore_position_free(trial->position);
    moore_odds_free(trial->odds);
    moore_game_free(trial->game);
    moore_pattern_free(trial->pattern);
    moore_pattern_free(trial->copy);
    moore_identity_free(trial->identity);
    moore_census_free(trial->census);
    moore_ruling_free(trial->ruling);
    moore_solution_free(trial->solution);
    moore_audit_free(trial->audit);
    moore_puzzle_free(trial->puzzle);
}

moore_source trial_source(struct trial *trial, const char *text) {
    trial->unread = (moore_span){text, strlen(text)};
    return moore_span_source(&trial->unread);
}

void note_number(struct trial *trial, uint64_t number) {
    trial->digest = (trial->digest + number + 1) * 0x100000001B3;
}

static bool note_bytes(void *trial, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        note_number(trial, ((const uint8_t *)bytes)[i]);
    return true;
}

moore_sink trial_sink(struct trial *trial) {
    return (moore_sink){note_bytes, trial};
}

void note_text(struct trial *trial, const char *text) {
    note_bytes(trial, text, text ? strlen(text) + 1 : 0);
}

moore_status note_pattern(struct trial *trial, moore_pattern *pattern) {
    return moore_pattern_write(pattern, MOORE_FORMAT_RLE, trial_sink(trial), &trial->limits,
                               &trial->error);
}

moore_status trial_gave_up(struct trial *trial, const char *reason) {
    return FAIL(&trial->error, MOORE_OUT_OF_MEMORY, "%s", reason);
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
