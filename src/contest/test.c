#include "contest/test.h"

#include "base/error.h"
#include "base/options.h"
#include "base/seed.h"
#include "field/field.h"
#include "moore/mines.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CELLS_MAX = 1 << 28 };

static moore_status check_task(moore_task task, moore_error *error) {
    if (task > MOORE_TASK_MINES)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no task number %u", (unsigned)task);
    return MOORE_OK;
}

moore_status test_options_read(const moore_test_options *given, moore_test_options *options,
                               moore_test_size *most, moore_error *error) {
    static const moore_test_size judge_limits[] = {
        [MOORE_TASK_LIFE] = {200, 200, 200}, [MOORE_TASK_MINES] = {1000, 1000, 0}};
    TRY(OPTIONS_READ(options, given, error));
    TRY(check_task(options->task, error));
    moore_test_size judge = judge_limits[options->task];
    *most = (moore_test_size){options->width ? options->width : judge.width,
                              options->height ? options->height : judge.height,
                              options->steps ? *options->steps : judge.steps};
    if (most->width > CELLS_MAX / most->height)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the size is %zux%zu; expected at most 2^28 cells",
                    most->width, most->height);
    if (options->steps && options->task == MOORE_TASK_MINES)
        return FAIL(error, MOORE_BAD_ARGUMENT, "Minesweeper has no steps");
    if (options->density && !(*options->density >= 0 && *options->density <= 1))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the density is %g; expected 0 to 1, such as 0.3",
                    *options->density);
    options->seed = options->seed ? options->seed : DEFAULT_SEED;
    return seed_check(options->seed, error);
}

moore_status field_after(const moore_field *field, uint64_t steps, const moore_limits *limits,
                         moore_field **later, moore_error *error) {
    const struct grid *grid = &field->grid;
    TRY(moore_field_new(grid->width, grid->height, later, error));
    for (ptrdiff_t y = 0; y < (ptrdiff_t)grid->height; y++)
        line_copy(grid_line(&(*later)->grid, y), grid_line(grid, y), grid->width);
    moore_status status =
        steps ? moore_field_step(*later, steps, NULL, MOORE_EDGES_DEAD, limits, NULL, error)
              : MOORE_OK;
    if (status != MOORE_OK) {
        moore_field_free(*later);
        *later = NULL;
    }
    return status;
}

moore_status random_field(moore_test_size size, double density, struct random *random,
                          moore_field **field, moore_error *error) {
    enum { SCALE = 1 << 30 };
    uint32_t threshold = (uint32_t)(density * SCALE);
    TRY(moore_field_new(size.width, size.height, field, error));
    for (ptrdiff_t y = 0; y < (ptrdiff_t)size.height; y++) {
        struct line line = grid_line(&(*field)->grid, y);
        for (ptrdiff_t x = 0; x < (ptrdiff_t)size.width; x++)
            line_set(line, x, random_below(random, SCALE) < threshold);
    }
    return MOORE_OK;
}

static moore_status write_input(moore_test *test, moore_error *error) {
    moore_test_size size = moore_test_measure(test);
    buffer_printf(&test->input, "%zu %zu", size.height, size.width);
    if (test->task == MOORE_TASK_LIFE)
        buffer_printf(&test->input, " %" PRIu64, size.steps);
    buffer_add(&test->input, "\n", 1);
    TRY(moore_field_write(test->field, task_symbols(test->task), buffer_sink(&test->input), error));
    return buffer_status(&test->input, error);
}

static moore_status write_answer(moore_test *test, const moore_limits *limits, moore_error *error) {
    moore_field *last = NULL;
    moore_sink sink = buffer_sink(&test->answer);
    TRY(field_after(test->field, test->steps, limits, &last, error));
    moore_status status = test->task == MOORE_TASK_LIFE
                              ? moore_field_write(last, NULL, sink, error)
                              : moore_field_write_hints(last, sink, error);
    moore_field_free(last);
    return status == MOORE_OK ? buffer_status(&test->answer, error) : status;
}

moore_status test_new(moore_task task, const char *name, moore_field *field, uint64_t steps,
                      const moore_limits *limits, moore_test **test, moore_error *error) {
    *test = malloc(sizeof **test);
    if (!*test) {
        moore_field_free(field);
        return FAIL_MEMORY(error);
    }
    **test = (moore_test){.task = task, .name = name, .field = field, .steps = steps};
    moore_status status = write_input(*test, error);
    if (status == MOORE_OK)
        status = write_answer(*test, limits, error);
    if (status != MOORE_OK) {
        moore_test_free(*test);
        *test = NULL;
    }
    return status;
}

static moore_status read_minefield(moore_source source, moore_field **field, moore_error *error) {
    moore_minefields *fields = NULL;
    TRY(moore_minefields_read(source, MOORE_DIALECT_JUDGE, &fields, error));
    moore_status status = field_after(moore_minefields_at(fields, 0), 0, NULL, field, error);
    moore_minefields_free(fields);
    return status;
}

moore_status moore_test_read(moore_task task, moore_source source, const moore_limits *limits,
                             moore_test **test, moore_error *error) {
    moore_field *field = NULL;
    uint64_t steps = 0;
    *test = NULL;
    TRY(check_task(task, error));
    TRY(task == MOORE_TASK_LIFE ? moore_field_read(source, &field, &steps, error)
                                : read_minefield(source, &field, error));
    if (field->grid.width > 0 && field->grid.height > 0)
        return test_new(task, "given", field, steps, limits, test, error);
    moore_field_free(field);
    return FAIL(error, MOORE_BAD_INPUT, "the field has no cells; expected at least one");
}

void moore_test_free(moore_test *test) {
    if (!test)
        return;
    moore_field_free(test->field);
    buffer_release(&test->input);
    buffer_release(&test->answer);
    free(test);
}

moore_test_size moore_test_measure(const moore_test *test) {
    return (moore_test_size){moore_field_width(test->field), moore_field_height(test->field),
                             test->steps};
}

const char *moore_test_name(const moore_test *test) {
    return test->name;
}

const char *moore_test_input(const moore_test *test) {
    return test->input.bytes;
}

const char *moore_test_answer(const moore_test *test) {
    return test->answer.bytes;
}
