/* Patterns: their formats, changes, engines and fates. */
#include "base/buffer.h"
#include "scenarios/scenario.h"

static moore_status read_text(struct test *test, const char *text) {
    return moore_pattern_read(test_source(test, text), NULL, &test->limits, &test->pattern,
                              &test->error);
}

static moore_status packed_format(struct test *test, int format) {
    moore_error *error = &test->error;
    TRY(read_text(test, "#N name\n#O author\n#C comment\nx = 0, y = 0, rule = B36/S23\n3o$40bo!"));
    TRY(moore_gzip_new(file_sink(test->files), &test->gzip, error));
    TRY(moore_pattern_write(test->pattern, (moore_format)format, moore_gzip_sink(test->gzip),
                            &test->limits, error));
    TRY(moore_gzip_finish(test->gzip, error));
    moore_span packed = file_span(test->files);
    TRY(moore_pattern_read(moore_span_source(&packed), NULL, &test->limits, &test->copy, error));
    return note_pattern(test, test->copy);
}

static moore_status write_region(struct test *test, moore_decoder *decoder) {
    static const char *const region[] = {"-1", "0", "3", "2"};
    TRY(moore_pattern_or_puzzle_read(moore_decoder_source(decoder), NULL, &test->limits,
                                     &test->pattern, &test->puzzle, &test->error));
    if (test->puzzle)
        return moore_puzzle_write(test->puzzle, test_sink(test), &test->error);
    return moore_pattern_write_region(test->pattern, MOORE_FORMAT_JUDGE, region, test_sink(test),
                                      &test->limits, &test->error);
}

static moore_status decoded_region(struct test *test, int variant) {
    static const char *const texts[] = {"2 3 7\nX..\n.XX\n", "#N a\n[[0, 1], [1, 1]]", "r.X.b\n",
                                        "catagolue.hatsya.com/object/xp2_7/b36s23"};
    moore_decoder *decoder = NULL;
    TRY(moore_decoder_new(test_source(test, texts[variant]), variant % 2 ? "latin1" : NULL,
                          &decoder, &test->error));
    moore_status status = write_region(test, decoder);
    moore_decoder_free(decoder);
    return status;
}

static bool note_cells(void *test, moore_cells cells) {
    note_number(test, (uint64_t)((cells.x * 1000 + cells.y) * 1000 + cells.length));
    return true;
}

static moore_status look(struct test *test, int zoom) {
    enum { SIDE = 8 };
    moore_error *error = &test->error;
    TRY(read_text(test, "xq4_153yzz1"));
    moore_summary summary = {.size = sizeof summary};
    TRY(moore_pattern_summarize(test->pattern, &test->limits, &summary, error));
    note_text(test, summary.population);
    note_text(test, summary.width);
    TRY(moore_pattern_visit(test->pattern, note_cells, test, &test->limits, error));
    uint8_t shades[SIDE * SIDE];
    moore_viewport viewport = {.size = sizeof viewport, "-3", "-1", 6 * (unsigned)zoom, SIDE, SIDE};
    TRY(moore_pattern_rasterize(test->pattern, &viewport, shades, &test->limits, error));
    for (size_t i = 0; i < sizeof shades; i++)
        note_number(test, shades[i]);
    moore_window box;
    moore_point points[SIDE];
    size_t count = 0;
    TRY(moore_pattern_bounding_box(test->pattern, &box, error));
    TRY(moore_pattern_get_points(test->pattern, points, NULL, SIDE, &count, error));
    TRY(moore_pattern_get_cells(test->pattern, (moore_window){box.x, box.y, SIDE, SIDE}, shades,
                                SIDE, error));
    note_number(test, count + (uint64_t)points[0].x + shades[1]);
    return MOORE_OK;
}

static moore_status make_change(struct test *test, int kind) {
    moore_transform turn = {sizeof turn, 1, true, false, "5", "-2^40"};
    if (kind == 0)
        return moore_pattern_transform(test->pattern, &turn, &test->limits, &test->error);
    if (kind == 1)
        return moore_pattern_set_rule(test->pattern, "B2/S/9:T99", &test->limits, &test->error);
    if (kind == 2)
        return moore_pattern_set_cell(test->pattern, "1e9", "-70", 1, &test->error);
    uint8_t cells[200 * 50];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = i * i % 97 < 40;
    if (kind == 3)
        return moore_pattern_set_cells(test->pattern, (moore_window){-70, 3, 200, 50}, cells, 200,
                                       &test->error);
    const moore_point points[] = {{1, 1}, {-1, 2}, {INT64_MAX / 8, 70000}};
    if (kind <= 5)
        return moore_pattern_set_points(test->pattern, points, NULL, (size_t)kind - 2,
                                        &test->error);
    if (kind == 6)
        return moore_pattern_crop(test->pattern, (const char *[]){"3", "1", "20", "2^70"},
                                  &test->limits, &test->error);
    moore_pattern *other = NULL;
    TRY(moore_pattern_new(NULL, &other, &test->error));
    moore_status status =
        moore_pattern_set_cells(other, (moore_window){-9, -9, 200, 50}, cells, 200, &test->error);
    if (status == MOORE_OK)
        status = moore_pattern_combine(test->pattern, other, MOORE_COMBINE_XOR, &test->limits,
                                       &test->error);
    moore_pattern_free(other);
    return status;
}

/* Whether they are known to differ: memory may be too short to tell. */
static bool differ(struct test *test, moore_pattern *a, moore_pattern *b) {
    struct file *files = test->files;
    return moore_pattern_write(a, MOORE_FORMAT_RLE, file_sink(files), NULL, NULL) == MOORE_OK &&
           moore_pattern_write(b, MOORE_FORMAT_RLE, file_sink(files + 1), NULL, NULL) == MOORE_OK &&
           !span_equals(file_span(files), file_span(files + 1));
}

static moore_status change(struct test *test, int kind) {
    TRY(moore_pattern_builtin("gosper-gun", NULL, &test->pattern, &test->error));
    TRY(moore_pattern_copy(test->pattern, &test->limits, &test->copy, &test->error));
    moore_status status = make_change(test, kind);
    test->broke_contract = status != MOORE_OK && differ(test, test->pattern, test->copy);
    TRY(status);
    return note_pattern(test, test->pattern);
}

static bool note_sample(void *test, const char *generation, const char *population) {
    note_text(test, generation);
    note_text(test, population);
    return true;
}

/* After a failure, the pattern is exact for the generation that it gives. */
static bool is_inexact(struct test *test) {
    moore_summary summary = {.size = sizeof summary};
    return moore_pattern_summarize(test->pattern, NULL, &summary, NULL) == MOORE_OK &&
           moore_pattern_advance(test->copy, summary.generation, NULL, NULL, NULL, NULL) ==
               MOORE_OK &&
           differ(test, test->pattern, test->copy);
}

static moore_status run(struct test *test, int variant) {
    static const char *const rules[] = {"B3/S23", "B3/S23/3:K20*,24"};
    moore_run_options options = {sizeof options, (moore_engine)(variant / 2), "50", note_sample,
                                 test};
    TRY(moore_pattern_builtin("r-pentomino", rules[variant % 2], &test->pattern, &test->error));
    TRY(moore_pattern_copy(test->pattern, NULL, &test->copy, &test->error));
    moore_status status =
        moore_pattern_advance(test->pattern, "90", &options, &test->limits, NULL, &test->error);
    test->broke_contract = status != MOORE_OK && is_inexact(test);
    TRY(status);
    return note_pattern(test, test->pattern);
}

static moore_status many_states(struct test *test, int variant) {
    static const char with_table[] =
        "x = 3, y = 1, rule = Fade\nABA!\n@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"
        "symmetries:permute\nvar a={0,2}\n0,1,a,0,0,1\n1,a,0,0,0,2\n@COLORS\n1 255 0 0\n";
    static const char *const texts[] = {with_table, "x = 5, y = 1, rule = WireWorld:T9,9\nBA3C!",
                                        "x = 5, y = 3, rule = LifeHistory\n.2A.F$2A$.C!",
                                        "#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L AB$AB\n"};
    TRY(read_text(test, texts[variant]));
    TRY(moore_pattern_advance(test->pattern, "20", NULL, &test->limits, NULL, &test->error));
    return note_pattern(test, test->pattern);
}

static moore_status note_universe(struct test *test, moore_universe *universe) {
    enum { SIDE = 20 };
    uint8_t states[SIDE * SIDE];
    moore_point points[4];
    uint64_t population = 0;
    size_t count = 0;
    TRY(moore_universe_population(universe, &population, &test->error));
    TRY(moore_universe_get_cells(universe, (moore_window){-SIDE / 2, -SIDE / 2, SIDE, SIDE}, states,
                                 SIDE, &test->error));
    TRY(moore_universe_get_points(universe, points, NULL, 4, &count, &test->error));
    test->broke_contract |= count != population;
    for (size_t i = 0; i < sizeof states; i++)
        note_number(test, states[i]);
    return MOORE_OK;
}

static moore_status step_and_edit(struct test *test, moore_universe *universe) {
    static const uint8_t line[] = {1, 1, 1};
    moore_error *error = &test->error;
    TRY(moore_universe_step(universe, 5, &test->limits, error));
    TRY(moore_universe_set_cells(universe, (moore_window){-9, 8, 3, 1}, line, 3, error));
    TRY(moore_universe_step(universe, 6, &test->limits, error));
    TRY(moore_universe_set_points(universe, (moore_point[]){{5, -9}}, NULL, 1, error));
    TRY(moore_universe_advance(universe, "2^2", &test->limits, error));
    return note_universe(test, universe);
}

static moore_status live(struct test *test, int variant) {
    moore_run_options options = {sizeof options, .engine = (moore_engine)(variant / 2)};
    moore_universe *universe = NULL;
    TRY(moore_pattern_builtin("lwss", variant % 2 ? "B3/S23:P20,20" : NULL, &test->pattern,
                              &test->error));
    TRY(moore_field_from_pattern(test->pattern, &test->field, &test->error));
    TRY(moore_field_to_pattern(test->field, NULL, MOORE_EDGES_TORUS, &test->copy, &test->error));
    TRY(moore_universe_new(test->pattern, &options, &universe, &test->error));
    moore_status status = step_and_edit(test, universe);
    if (status != MOORE_OK) /* it must still be fit to step */
        moore_universe_step(universe, 9, NULL, NULL);
    moore_universe_free(universe);
    return status;
}

static moore_status identify(struct test *test, int variant) {
    static const char *const patterns[] = {"xq4_6frc", "bo$2bo$3o7$2o5b3o$2o!", "2o!",
                                           "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"};
    TRY(variant < 4 ? read_text(test, patterns[variant])
                    : moore_pattern_builtin("gosper-gun", NULL, &test->pattern, &test->error));
    TRY(moore_identify_objects(test->pattern, 0, &test->limits, &test->identity, &test->error));
    const moore_identity *identity = test->identity;
    if (identity->kind == MOORE_KIND_UNKNOWN) {
        test->broke_contract = identity->population == 0;
        return test_gave_up(test, identity->reason);
    }
    note_number(test, identity->kind);
    note_number(test, identity->period);
    note_number(test, identity->lifespan);
    note_number(test, identity->growth);
    note_text(test, identity->apgcode);
    note_text(test, identity->name);
    for (const moore_tally *tally = identity->census; tally; tally = tally->next) {
        note_text(test, tally->apgcode);
        note_text(test, tally->name);
        note_number(test, tally->count);
    }
    for (const moore_object *object = identity->objects; object; object = object->next)
        note_number(test, (uint64_t)(1000 * object->y + object->x));
    return MOORE_OK;
}

const struct scenario pattern_scenarios[] = {SCENARIO(packed_format, MOORE_FORMAT_JUDGE + 1),
                                             SCENARIO(decoded_region, 4),
                                             SCENARIO(look, 2),
                                             SCENARIO(change, 8),
                                             SCENARIO(run, 2 * (MOORE_ENGINE_HASH + 1)),
                                             SCENARIO(many_states, 4),
                                             SCENARIO(live, 2 * (MOORE_ENGINE_HASH + 1)),
                                             SCENARIO(identify, 5),
                                             {NULL, NULL, 0}};
