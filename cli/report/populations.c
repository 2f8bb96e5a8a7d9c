#include "report/populations.h"

#include "io/interrupt.h"

#include <assert.h>
#include <string.h>

void populations_open(struct call *call, struct populations *populations) {
    *populations = (struct populations){.csv = call->options[OPTION_JSON] ? NULL : &call->output,
                                        .json.output = &populations->memory};
    output_open_memory(&populations->memory);
    json_array(&populations->json, NULL);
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

bool populations_add(void *context, const char *generation, const char *population) {
    struct populations *populations = context;
    if (populations->csv && !populations->has_any)
        add_line(populations->csv, "generation", "population");
    populations->has_any = true;
    bool is_added = populations->csv ? add_line(populations->csv, generation, population)
                                     : add_pair(&populations->json, generation, population);
    return is_added && !interrupt_came();
}

void populations_print_json(struct populations *populations, struct json *json) {
    json_end(&populations->json);
    if (populations->has_any)
        json_embed(json, "populations", &populations->memory);
}

moore_status populations_close(struct call *call, struct populations *populations,
                               moore_status status) {
    return output_close(&populations->memory, status, &call->error);
}
