/* Fields, patterns, runs and pictures, as release 0.1.0 offered them. */
#include "program.h"

static moore_pattern *builtin(const char *name) {
    moore_pattern *pattern;
    OK(moore_pattern_builtin(name, NULL, &pattern, error));
    return pattern;
}

/* Release 0.1.0 refused a summary or a framing without its size. */
static void assert_summary(const moore_pattern *pattern, const char *expected) {
    moore_summary *summary = GUARDED(moore_summary, .size = sizeof(moore_summary));
    OK(moore_pattern_summarize(pattern, limits, summary, error));
    char text[sizeof *summary + 64];
    snprintf(text, sizeof text, "generation %s: %s cells in %sx%s at %s,%s, %s",
             summary->generation, summary->population, summary->width, summary->height, summary->x,
             summary->y, summary->rule);
    assert_string_equal(text, expected);
}

void test_fields(void **state) {
    (void)state;
    moore_field *field;
    uint64_t steps, taken;
    OK(moore_field_read(text_source("3 4 5\n....\nXXX.\n....\n"), &field, &steps, error));
    assert_true(moore_field_width(field) == 4 && moore_field_height(field) == 3);
    OK(moore_field_step(field, steps, NULL, MOORE_EDGES_DEAD, limits, &taken, error));
    assert_int_equal(taken, 5);
    OK(moore_field_write(field, "-#", output_sink(), error));
    assert_string_equal(output, "-#--\n-#--\n-#--\n");
    moore_field_free(field);

    OK(moore_field_new(5, 5, &field, error));
    moore_field_set(field, 0, 0, true);
    OK(moore_field_step(field, 1, "B1/S", MOORE_EDGES_TORUS, limits, NULL, error));
    assert_int_equal(moore_field_population(field), 8);
    assert_true(moore_field_get(field, 4, 4) && !moore_field_get(field, 0, 0));
    moore_field_free(field);
}

static bool keep_cells(void *context, moore_cells cells) {
    *(moore_cells *)context = cells;
    return false;
}

void test_patterns(void **state) {
    (void)state;
    assert_non_null(moore_pattern_builtin_name(0));
    moore_pattern *pattern, *copy;
    OK(moore_pattern_read(text_source("#N Row\n#O Us\n#C Three\n3o!\n"), "B36/S23", limits,
                          &pattern, error));
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_NAME), "Row");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_AUTHOR), "Us");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_COMMENTS), "Three\n");
    OK(moore_pattern_copy(pattern, limits, &copy, error));
    OK(moore_pattern_transform(
        copy, OPTIONS(moore_transform, .quarter_turns = 1, .flip_y = true, .dx = "-5", .dy = "1e3"),
        limits, error));
    OK(moore_pattern_set_cell(copy, "-4", "1000", 1, error));
    assert_summary(copy, "generation 0: 4 cells in 2x3 at -5,998, B36/S23");
    assert_int_equal(moore_pattern_losses(copy, MOORE_FORMAT_GRID),
                     MOORE_LOSES_RULE | MOORE_LOSES_POSITION);
    OK(moore_pattern_set_rule(copy, "23/3", limits, error));
    assert_summary(copy, "generation 0: 4 cells in 2x3 at -5,998, B3/S23");

    moore_cells cells = {0};
    assert_int_equal(moore_pattern_visit(pattern, keep_cells, &cells, limits, error),
                     MOORE_CANCELLED);
    assert_true(cells.x == 0 && cells.y == 0 && cells.length == 3 && cells.state == 1);

    static const char *const marks[] = {[MOORE_FORMAT_RLE] = "3o!",
                                        [MOORE_FORMAT_CELLS] = "OOO",
                                        [MOORE_FORMAT_LIFE105] = "#Life 1.05",
                                        [MOORE_FORMAT_LIFE106] = "#Life 1.06",
                                        [MOORE_FORMAT_MACROCELL] = "[M2]",
                                        [MOORE_FORMAT_GRID] = "XXX"};
    for (size_t format = 0; format < sizeof marks / sizeof *marks; format++) {
        OK(moore_pattern_write(pattern, (moore_format)format, output_sink(), limits, error));
        assert_non_null(strstr(output, marks[format]));
    }
    moore_pattern_free(copy);
    moore_pattern_free(pattern);
}

static bool write_sample(void *context, const char *generation, const char *population) {
    const moore_sink *sink = context;
    char text[64];
    int length = snprintf(text, sizeof text, "%s:%s ", generation, population);
    return sink->write(sink->context, text, (size_t)length);
}

void test_runs(void **state) {
    (void)state;
    for (moore_engine engine = MOORE_ENGINE_DENSE; engine <= MOORE_ENGINE_HASH; engine++) {
        moore_pattern *pattern;
        OK(moore_pattern_read(text_source("b2o$2o$bo!"), NULL, limits, &pattern, error));
        moore_sink sink = output_sink();
        moore_engine *used = GUARDED(moore_engine, MOORE_ENGINE_AUTO);
        OK(moore_pattern_advance(pattern, "5",
                                 OPTIONS(moore_run_options, .engine = engine, .every = "2",
                                         .sample = write_sample, .context = &sink),
                                 limits, used, error));
        assert_int_equal(*used, engine);
        assert_string_equal(output, "0:5 2:7 4:8 5:9 ");
        OK(moore_pattern_advance(pattern, "1098", NULL, NULL, NULL, NULL));
        assert_summary(pattern, "generation 1103: 116 cells in 501x525 at -240,-258, B3/S23");
        moore_pattern_free(pattern);
    }
}

static moore_identity *identify(const char *name, uint64_t max_generations, moore_kind kind) {
    moore_pattern *pattern = builtin(name);
    moore_identity *identity;
    OK(moore_identify(pattern, max_generations, limits, &identity, error));
    moore_pattern_free(pattern);
    assert_int_equal(identity->kind, kind);
    return identity;
}

void test_identities(void **state) {
    (void)state;
    moore_identity *ship = identify("glider", 0, MOORE_KIND_SPACESHIP);
    assert_true(ship->population == 5 && ship->period == 4 && ship->dx == 1 && ship->dy == 1);
    assert_string_equal(ship->apgcode, "xq4_153");
    assert_string_equal(ship->name, "glider");
    moore_identity_free(ship);

    moore_identity *ash = identify("r-pentomino", 0, MOORE_KIND_SETTLES);
    assert_true(ash->lifespan == 1103 && ash->final_population == 116);
    assert_true(ash->census->count == 8 && ash->census->kind == MOORE_KIND_STILL_LIFE);
    assert_string_equal(ash->census->apgcode, "xs4_33");
    assert_string_equal(ash->census->next->name, "glider");
    moore_identity_free(ash);

    moore_identity *gun = identify("gosper-gun", 0, MOORE_KIND_GROWS);
    assert_true(gun->growth == 5 && gun->period == 30);
    moore_identity_free(gun);

    moore_identity *unknown = identify("acorn", 10, MOORE_KIND_UNKNOWN);
    assert_true(unknown->generation == 10 && strlen(unknown->reason) > 0);
    moore_identity_free(unknown);
}

void test_pictures(void **state) {
    (void)state;
    moore_pattern *pattern;
    OK(moore_pattern_read(text_source("3o!"), NULL, limits, &pattern, error));
    uint8_t *shades = guarded("??????", 6);
    OK(moore_pattern_rasterize(
        pattern, OPTIONS(moore_viewport, .x = "1", .y = "-1", .width = 3, .height = 2), shades,
        limits, error));
    assert_memory_equal(shades, "\0\0\0\xff\xff\0", 6);

    static const char *const marks[] = {
        [MOORE_PICTURE_PNG] = "PNG", [MOORE_PICTURE_GIF] = "GIF89a", [MOORE_PICTURE_SVG] = "<svg"};
    for (size_t format = 0; format < sizeof marks / sizeof *marks; format++) {
        moore_render_options *options =
            OPTIONS(moore_render_options, .format = (moore_picture_format)format, .is_dark = true,
                    .region = {"-1", "-2", "5", "6"}, .scale = 4);
        if (format == MOORE_PICTURE_GIF) {
            options->frames = 2;
            options->lingers = true;
            options->step = "3";
            options->rate = 5;
        }
        moore_framing *framing = GUARDED(moore_framing, .size = sizeof(moore_framing));
        OK(moore_pattern_render(pattern, options, output_sink(), limits, framing, error));
        assert_non_null(strstr(output, marks[format]));
        assert_string_equal(framing->x, "-1");
        assert_string_equal(framing->y, "-2");
        assert_true(framing->width == 20 && framing->height == 24);
        assert_true(framing->scale == 4 && framing->zoom == 0);
    }
    moore_pattern_free(pattern);
}
