#include "report/samples.h"

#include "io/interrupt.h"

#include <assert.h>
#include <string.h>

void samples_open(struct call *call, struct samples *samples) {
    *samples = (struct samples){.csv = call->options[OPTION_JSON] ? NULL : &call->output,
                                .json.output = &samples->memory};
    output_open_memory(&samples->memory);
    json_array(&samples->json, NULL);
}

static bool add_line(struct output *csv, const char *generation, const char *population) {
    char line[2 * MOORE_NUMBER_SIZE + 1];
    assert(strlen(generation) < MOORE_NUMBER_SIZE && strlen(population) < MOORE_NUMBER_SIZE);
    char *end = stpcpy(line, generation);
    *end++ = ',';
    end = stpcpy(end, population);
    *end++ = '\n';
    return output_write(csv, line, (size_t)(end - line));
}

static bool add_pair(struct json *json, const char *generation, const char *population) {
    json_array(json, NULL);
    json_decimal(json, NULL, generation);
    json_decimal(json, NULL, population);
    json_end(json);
    return !json->output->cause;
}

bool samples_add(void *context, const char *generation, const char *population) {
    struct samples *samples = context;
    if (samples->csv && !samples->has_any)
        add_line(samples->csv, "generation", "population");
    samples->has_any = true;
    bool is_added = samples->csv ? add_line(samples->csv, generation, population)
                                 : add_pair(&samples->json, generation, population);
    return is_added && !interrupt_came();
}

void samples_print_json(struct samples *samples, struct json *json) {
    json_end(&samples->json);
    if (samples->has_any)
        json_embed(json, "populations", &samples->memory);
}

moore_status samples_close(struct call *call, struct samples *samples, moore_status status) {
    return output_close(&samples->memory, status, &call->error);
}
