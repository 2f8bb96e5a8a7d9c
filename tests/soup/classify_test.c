/* The quick way through a soup, on every kernel, against the plain stepper of identify. */
#include "support/kernels.h"
#include "support/random.h"
#include "support/test.h"

#include "soup/classify.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 400 };

struct scene {
    bool cells[SIDE][SIDE];
};

/* Draws rows of X and ., parted by slashes, in one of eight orientations. */
static void draw(struct scene *scene, const char *picture, int left, int top, unsigned turn) {
    for (int u = 0, v = 0; *picture; picture++, u++) {
        int x = turn & 4 ? v : u, y = turn & 4 ? u : v;
        if (*picture == 'X')
            scene->cells[top + (turn & 2 ? -y : y)][left + (turn & 1 ? -x : x)] = true;
        if (*picture == '/')
            u = -1, v++;
    }
}

struct fixture {
    struct job job;
    moore_error error;
    struct rule rule;
    struct soup_spec spec;
    struct soup_census census;
    struct classifier *classifier;
};

static void fixture_init(struct fixture *fixture, const char *rule, const struct kernel *kernel) {
    *fixture = (struct fixture){0};
    job_start(&fixture->job, NULL, &fixture->error);
    assert_ok(rule_parse(rule, &fixture->rule, &fixture->error), &fixture->error);
    fixture->spec = (struct soup_spec){.rule = fixture->rule};
    assert_ok(symmetry_find("C1", "", &fixture->spec.symmetry, NULL), &fixture->error);
    soup_census_init(&fixture->census, &fixture->job.budget);
    assert_ok(classifier_new(&fixture->rule, kernel, &fixture->job, &fixture->census,
                             &fixture->classifier),
              &fixture->error);
}

static void fixture_release(struct fixture *fixture) {
    classifier_free(fixture->classifier);
    soup_census_release(&fixture->census);
    assert_int_equal(fixture->job.budget.used, 0);
}

static moore_census *census_of(struct fixture *fixture, const struct scene *scene) {
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (scene->cells[y][x])
                room[cells.count++] = (struct point){x, y};
    moore_census *census = NULL;
    soup_census_clear(&fixture->census);
    assert_ok(classifier_add(fixture->classifier, cells, 7), &fixture->error);
    assert_ok(classifier_finish(fixture->classifier), &fixture->error);
    assert_ok(soup_census_result(&fixture->census, &fixture->spec, &census, &fixture->error),
              &fixture->error);
    return census;
}

/* A lone cell, far from the rest, dies at once, so that no scene is one object with no census. */
static moore_identity *identity_of(struct fixture *fixture, const struct scene *scene) {
    struct capture text = {0};
    FILE *file = open_memstream(&text.text, &text.size);
    fprintf(file, "x = 0, y = 0, rule = %s\no999$", rule_name(&fixture->rule).text);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0, gap = 0; x < SIDE; x++, gap++)
            if (scene->cells[y][x]) {
                fprintf(file, gap ? "%dbo" : "o", gap);
                gap = -1;
            }
        fputs("$\n", file);
    }
    fputs("!\n", file);
    fclose(file);
    moore_pattern *pattern = NULL;
    moore_identity *identity = NULL;
    moore_span span = {text.text, text.size};
    assert_ok(moore_pattern_read(moore_span_source(&span), NULL, NULL, &pattern, &fixture->error),
              &fixture->error);
    assert_ok(moore_identify(pattern, 0, NULL, &identity, &fixture->error), &fixture->error);
    moore_pattern_free(pattern);
    free(text.text);
    return identity;
}

static void assert_agreement(struct fixture *fixture, const struct scene *scene) {
    moore_census *census = census_of(fixture, scene);
    moore_identity *identity = identity_of(fixture, scene);
    assert_int_not_equal(identity->kind, MOORE_KIND_UNKNOWN);
    assert_int_equal(census->strays != NULL, identity->kind == MOORE_KIND_GROWS);
    if (census->strays) {
        assert_int_equal(census->strays->soup, 7);
        assert_int_equal(census->strays->growth, identity->growth);
        assert_int_equal(census->strays->period, identity->period);
    }
    const moore_find *find = census->finds;
    for (const moore_tally *tally = identity->census; tally; tally = tally->next) {
        assert_non_null(find);
        assert_string_equal(find->apgcode, tally->apgcode);
        assert_int_equal(find->count, tally->count);
        assert_int_equal(find->kind, tally->kind);
        find = find->next;
    }
    assert_null(find);
    moore_identity_free(identity);
    moore_census_free(census);
}

static int below(uint64_t *seed, int limit) {
    return random_between(seed, 0, limit - 1);
}

#define GLIDER ".X./..X/XXX"
#define LWSS "X..X./....X/X...X/.XXXX"
#define BLOCK "XX/XX"
#define PENTADECATHLON "..X....X../XX.XXXX.XX/..X....X.."
#define TUMBLER ".X.....X./X.X...X.X/X..X.X..X/..X...X../..XX.XX.."

TEST(random_soups_agree) {
    static const char *const rules[] = {"B3/S23", "B38/S23", "B3/S2-i34q", "B3678/S34678"};
    static struct scene scene;
    uint64_t seed = 1;
    for (size_t k = 0; test_kernel_at(k); k++)
        for (size_t r = 0; r < LENGTH(rules); r++) {
            struct fixture fixture;
            fixture_init(&fixture, rules[r], test_kernel_at(k));
            for (int i = 0; i < (r ? 4 : 25); i++) {
                for (int cell = 0; cell < 256; cell++)
                    scene.cells[cell / 16][cell % 16] = below(&seed, 2);
                assert_agreement(&fixture, &scene);
            }
            fixture_release(&fixture);
        }
}

/* The population is steady from the start, and most of the collisions come long afterwards. */
TEST(ships_among_ash_agree) {
    static const char *const things[] = {GLIDER, GLIDER, GLIDER, GLIDER,         GLIDER, LWSS,
                                         BLOCK,  BLOCK,  "XXX",  PENTADECATHLON, TUMBLER};
    static struct scene scene;
    struct fixture fixture;
    uint64_t seed = 2;
    fixture_init(&fixture, "B3/S23", kernel_at(0));
    for (int i = 0; i < 150; i++) {
        memset(&scene, 0, sizeof scene);
        int room = 30 + below(&seed, 200), kinds = (int)LENGTH(things) - (i % 8 ? 2 : 0);
        for (int count = 2 + below(&seed, 10); count--;) {
            int x = 12 + below(&seed, room), y = 12 + below(&seed, room);
            const char *thing = things[below(&seed, kinds)];
            draw(&scene, thing, x, y, (unsigned)below(&seed, 8));
        }
        assert_agreement(&fixture, &scene);
    }
    fixture_release(&fixture);
}

/* From a near miss on one side, through every collision, to a near miss on the other. */
TEST(a_glider_meets_what_lies_far_ahead) {
    static const struct {
        const char *picture;
        int x, y;
        unsigned turn;
    } targets[] = {{BLOCK, 370, 370, 0}, {GLIDER, 370, 2, 1}, {LWSS, 2, 195, 0}};
    static struct scene scene;
    struct fixture fixture;
    fixture_init(&fixture, "B3/S23", kernel_at(0));
    for (size_t i = 0; i < LENGTH(targets); i++)
        for (int lane = 0; lane <= 20; lane++) {
            memset(&scene, 0, sizeof scene);
            draw(&scene, GLIDER, i == 2 ? 195 : 10, 10, 0);
            draw(&scene, targets[i].picture, targets[i].x, targets[i].y + lane - (i == 1 ? 0 : 10),
                 targets[i].turn);
            assert_agreement(&fixture, &scene);
        }
    fixture_release(&fixture);
}

/* Soups that share the kernel's lanes, and take over each other's tiles, end as each does alone. */
TEST(soups_side_by_side_agree) {
    for (size_t k = 0; test_kernel_at(k); k++) {
        struct buffer texts[2] = {0};
        for (int is_alone = 0; is_alone < 2; is_alone++) {
            struct fixture fixture;
            fixture_init(&fixture, "B3/S23", test_kernel_at(k));
            uint64_t seed = 3;
            for (uint64_t number = 0; number < 200; number++) {
                struct point room[256];
                struct points cells = {room, 0};
                for (int cell = 0; cell < 256; cell++)
                    if (below(&seed, 2))
                        room[cells.count++] = (struct point){cell % 16, cell / 16};
                assert_ok(classifier_add(fixture.classifier, cells, number), &fixture.error);
                if (is_alone)
                    assert_ok(classifier_finish(fixture.classifier), &fixture.error);
            }
            assert_ok(classifier_finish(fixture.classifier), &fixture.error);
            assert_int_equal(fixture.census.soups, 200);
            soup_census_write(&fixture.census, &texts[is_alone]);
            fixture_release(&fixture);
        }
        assert_true(span_equals(buffer_span(&texts[0]), buffer_span(&texts[1])));
        buffer_release(&texts[0]);
        buffer_release(&texts[1]);
    }
}

TEST(growth_is_proved) {
    static struct scene scene;
    struct fixture fixture;
    fixture_init(&fixture, "B3/S23", kernel_at(0));
    draw(&scene, "XXX.X/X..../...XX/.XX.X/X.X.X", 0, 0, 0);
    moore_census *census = census_of(&fixture, &scene);
    assert_null(census->finds);
    assert_non_null(census->strays);
    assert_int_equal(census->strays->period, 144); /* the block-laying switch engine */
    assert_int_equal(census->strays->growth, 16);
    moore_census_free(census);
    fixture_release(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_soups_agree), cmocka_unit_test(ships_among_ash_agree),
        cmocka_unit_test(a_glider_meets_what_lies_far_ahead),
        cmocka_unit_test(soups_side_by_side_agree), cmocka_unit_test(growth_is_proved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
