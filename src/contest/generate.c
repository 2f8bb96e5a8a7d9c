/* Making tests from a seed. The order of the random draws is part of what a seed stands for. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "contest/test_set.h"

/* The search for a field that still changes draws no more than so many fields, or cells. */
enum { FIELDS_MAX = 1000, CELLS_DRAWN_MAX = 1 << 22, FIELDS_BEFORE_HALVING = 8 };

struct generator {
    moore_test_options options;
    moore_test_size most;
    struct random random;
    const moore_limits *limits;
    moore_error *error;
};

static moore_status generator_start(struct generator *generator, const moore_test_options *options,
                                    uint64_t stream, const moore_limits *limits,
                                    moore_error *error) {
    *generator = (struct generator){.limits = limits, .error = error};
    TRY(test_options_read(options, &generator->options, &generator->most, error));
    generator->random = random_stream(generator->options.seed, stream);
    return MOORE_OK;
}

/* From 1 to `most`, unless that is 0. */
static uint32_t draw_up_to(struct generator *generator, uint64_t most) {
    return most ? 1 + random_below(&generator->random, (uint32_t)MIN(most, UINT32_MAX)) : 0;
}

/* The same, with each number of binary digits about as likely as any other. */
static uint32_t draw_any_scale(struct generator *generator, uint64_t most) {
    unsigned digits = 1;
    while (digits < 63 && most >> digits)
        digits++;
    uint64_t scale = UINT64_C(1) << draw_up_to(generator, digits);
    return draw_up_to(generator, MIN(scale, most));
}

static double draw_density(struct generator *generator) {
    if (generator->options.density)
        return *generator->options.density;
    /* Outside this range, Life mostly dies at once. */
    if (generator->options.task == MOORE_TASK_LIFE)
        return (20 + draw_up_to(generator, 40)) / 100.0;
    return draw_up_to(generator, 95) / 100.0;
}

static bool are_equal(const moore_field *a, const moore_field *b) {
    for (size_t y = 0; y < moore_field_height(a); y++)
        for (size_t x = 0; x < moore_field_width(a); x++)
            if (moore_field_get(a, x, y) != moore_field_get(b, x, y))
                return false;
    return true;
}

static moore_status check_last_step(const struct generator *generator, const moore_field *field,
                                    uint64_t steps, bool *changes) {
    moore_field *before = NULL, *after = NULL;
    TRY(field_after(field, steps - 1, generator->limits, &before, generator->error));
    moore_status status = field_after(before, 1, generator->limits, &after, generator->error);
    *changes = status == MOORE_OK && !are_equal(before, after);
    moore_field_free(before);
    moore_field_free(after);
    return status;
}

/* A field that has settled would hide a fault in the later steps, so this draws another, with fewer
 * steps now and then if those are free. The last one is taken in any case. */
static moore_status make_random(struct generator *generator, const char *name, moore_test_size size,
                                bool are_steps_free, double density, moore_test **test) {
    for (size_t drawn = 1;; drawn++) {
        moore_field *field = NULL;
        bool is_taken = size.steps == 0 || drawn >= FIELDS_MAX ||
                        (drawn + 1) * size.width * size.height > CELLS_DRAWN_MAX;
        TRY(random_field(size, density, &generator->random, &field, generator->error));
        moore_status status =
            is_taken ? MOORE_OK : check_last_step(generator, field, size.steps, &is_taken);
        if (is_taken)
            return test_new(generator->options.task, name, field, size.steps, generator->limits,
                            test, generator->error);
        moore_field_free(field);
        TRY(status);
        if (are_steps_free && drawn % FIELDS_BEFORE_HALVING == 0)
            size.steps -= size.steps / 2;
    }
}

moore_status moore_test_random(const moore_test_options *options, const moore_limits *limits,
                               moore_test **test, moore_error *error) {
    struct generator generator;
    *test = NULL;
    TRY(generator_start(&generator, options, UINT64_MAX, limits, error));
    moore_test_size size = generator.most;
    if (!generator.options.width)
        size.width = draw_up_to(&generator, size.width);
    if (!generator.options.height)
        size.height = draw_up_to(&generator, size.height);
    if (!generator.options.steps)
        size.steps = draw_up_to(&generator, size.steps);
    double density = draw_density(&generator);
    return make_random(&generator, "random", size, !generator.options.steps, density, test);
}

static moore_status make_case(struct generator *generator, const struct test_case *test_case,
                              moore_test **test) {
    moore_test_size size = test_case_size(test_case, generator->most);
    if (test_case->percent)
        return make_random(generator, test_case->name, size, false, test_case->percent / 100.0,
                           test);
    moore_field *field = NULL;
    TRY(test_case_draw(test_case, size, &field, generator->error));
    return test_new(generator->options.task, test_case->name, field, size.steps, generator->limits,
                    test, generator->error);
}

moore_status moore_test_for_slips(const moore_test_options *options, moore_test **test,
                                  moore_error *error) {
    static const struct test_case oblong = {"slips", .width = 23, .height = 17, .steps = 3,
                                            .percent = 40};
    struct generator generator;
    *test = NULL;
    TRY(generator_start(&generator, options, 0, NULL, error));
    return make_case(&generator, &oblong, test);
}

moore_status moore_test_numbered(const moore_test_options *options, uint64_t number,
                                 const moore_limits *limits, moore_test **test,
                                 moore_error *error) {
    struct generator generator;
    *test = NULL;
    TRY(generator_start(&generator, options, number, limits, error));
    const struct test_case *test_case = test_case_at(generator.options.task, number);
    if (test_case)
        return make_case(&generator, test_case, test);

    /* Small fields are quick and show most faults, so every other test is one. */
    enum { SMALL_SIDE = 12 };
    moore_test_size size = generator.most;
    size.width = number % 2 ? draw_any_scale(&generator, size.width)
                            : draw_up_to(&generator, MIN(size.width, SMALL_SIDE));
    size.height = number % 2 ? draw_any_scale(&generator, size.height)
                             : draw_up_to(&generator, MIN(size.height, SMALL_SIDE));
    size.steps = draw_any_scale(&generator, size.steps);
    double density = draw_density(&generator);
    return make_random(&generator, "random", size, true, density, test);
}
