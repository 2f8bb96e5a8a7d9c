/* The objects that identify lists must rebuild the pattern. Here each is drawn from its apgcode and
 * run on the oracle, so nothing of the library's stepping, encoding or separating is used. */
#include "rule/rule.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static moore_error error;
static struct rule rule;

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void add_turned(struct sparse *cells, int u, int v, int way) {
    int x = way & 4 ? v : u, y = way & 4 ? u : v;
    sparse_add(cells, way & 1 ? -x : x, way & 2 ? -y : y);
}

/* Extended Wechsler form: a digit is a column of five cells, w, x and y skip columns, and z starts
 * the next five rows. */
static struct sparse draw_apgcode(const char *apgcode, int way) {
    struct sparse cells = {0};
    int u = 0, top = 0;
    for (const char *c = strchr(apgcode, '_') + 1; *c; c++) {
        for (int v = top; v < top + 5 && *c < 'w'; v++)
            if (digit_value(*c) >> (v - top) & 1)
                add_turned(&cells, u, v, way);
        if (*c == 'z')
            u = 0, top += 5;
        else if (*c == 'y')
            u += 4 + digit_value(*++c);
        else
            u += *c < 'w' ? 1 : *c - 'w' + 2;
    }
    return cells;
}

static struct bounds bounds_of(const struct sparse *cells) {
    struct bounds box = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    for (const struct sparse_cell *cell = cells->cells; cell < cells->cells + cells->count; cell++)
        box = (struct bounds){MIN(box.left, cell->x), MIN(box.top, cell->y),
                              MAX(box.right, cell->x), MAX(box.bottom, cell->y)};
    return box;
}

static bool tiles_exactly(const moore_object *object, const struct sparse *left);

/* Whether this phase fits the object's box and is among the cells `left`, and the later objects
 * make up the rest. */
static bool fits(const moore_object *object, const struct sparse *phase,
                 const struct sparse *left) {
    struct bounds box = bounds_of(phase);
    if (box.right - box.left + 1 != (int)object->width ||
        box.bottom - box.top + 1 != (int)object->height)
        return false;
    struct sparse rest = {0};
    for (const struct sparse_cell *cell = left->cells; cell < left->cells + left->count; cell++)
        if (!sparse_has(phase, cell->x - (int)object->x + box.left,
                        cell->y - (int)object->y + box.top))
            sparse_add(&rest, cell->x, cell->y);
    bool holds = rest.count + phase->count == left->count && tiles_exactly(object->next, &rest);
    sparse_free(&rest);
    return holds;
}

static bool tiles_exactly(const moore_object *object, const struct sparse *left) {
    if (!object)
        return left->count == 0;
    long period = object->kind == MOORE_KIND_STILL_LIFE ? 1 : strtol(object->apgcode + 2, NULL, 10);
    bool holds = false;
    for (int way = 0; way < 8 && !holds; way++) {
        struct sparse phase = draw_apgcode(object->apgcode, way);
        for (long age = 0; age < period && !holds; age++) {
            holds = fits(object, &phase, left);
            sparse_run(&phase, rule.next, 1);
        }
        sparse_free(&phase);
    }
    return holds;
}

static moore_pattern *read_pattern(const char *text, const char *rule_text) {
    moore_pattern *pattern = NULL;
    moore_span span = {text, strlen(text)};
    assert_ok(moore_pattern_read(moore_span_source(&span), rule_text, NULL, &pattern, &error),
              &error);
    return pattern;
}

static moore_identity *identify(const struct sparse *cells, const char *rule_text) {
    char text[8192] = "#Life 1.06\n";
    for (size_t i = 0, used = strlen(text); i < cells->count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%d %d\n", cells->cells[i].x,
                                 cells->cells[i].y);
    moore_pattern *pattern = read_pattern(text, rule_text);
    moore_identity *identity = NULL;
    assert_ok(moore_identify_objects(pattern, 2000, NULL, &identity, &error), &error);
    moore_pattern_free(pattern);
    return identity;
}

/* Runs the cells on to the lifespan, and returns the number of objects. */
static uint64_t check_objects(struct sparse *cells, const char *rule_text) {
    assert_ok(rule_parse(rule_text, &rule, &error), &error);
    moore_identity *identity = identify(cells, rule_text);
    uint64_t count = 0, counted = 0;
    for (const moore_object *object = identity->objects; object; object = object->next) {
        const moore_object *next = object->next;
        assert_true(!next || object->y < next->y || (object->y == next->y && object->x <= next->x));
        count++;
    }
    for (const moore_tally *tally = identity->census; tally; tally = tally->next)
        counted += tally->count;
    if (identity->kind == MOORE_KIND_SETTLES)
        assert_int_equal(count, counted);
    if (identity->kind != MOORE_KIND_UNKNOWN && identity->kind != MOORE_KIND_GROWS) {
        sparse_run(cells, rule.next, (long)identity->lifespan);
        assert_true(tiles_exactly(identity->objects, cells));
    }
    moore_identity_free(identity);
    return count;
}

TEST(the_objects_of_soups_rebuild_them) {
    static const char *const rules[] = {"B3/S23", "B3/S23", "B36/S125", "B2-a/S12"};
    uint64_t seed = 1, objects = 0;
    for (int round = 0; round < 300; round++) {
        struct sparse soup = {0};
        sparse_add_random(&soup, &seed, random_between(&seed, -99, 99),
                          random_between(&seed, -99, 99), 9, 45);
        objects += check_objects(&soup, rules[round % 4]);
        sparse_free(&soup);
    }
    assert_in_range(objects, 500, 5000);
}

TEST(a_periodic_pattern_is_taken_apart_too) {
    static const struct {
        const char *rows;
        uint64_t objects;
    } cases[] = {{"XX.XX/XX.XX", 2},
                 {"XX/XX//XXXX/X..X", 1},
                 {"..XXX//X.....X/X.....X/X.....X//..XXX", 4},
                 {".X.....X/..X.....X/XXX...XXX", 2},
                 {"X..X./....X/X...X/.XXXX", 1}};
    for (int i = 0; i < 8 * (int)LENGTH(cases); i++) {
        struct sparse cells = {0};
        sparse_draw(&cells, cases[i / 8].rows, i % 8, -70, 3);
        assert_int_equal(check_objects(&cells, "B3/S23"), cases[i / 8].objects);
        sparse_free(&cells);
    }
}

TEST(far_places_are_exact_or_refused) {
    moore_pattern *near = read_pattern("#CXRLE Pos=-4000000000000000000,7\nx=2,y=2\n2o$o!", NULL);
    moore_pattern *far = read_pattern("#CXRLE Pos=0,9223372036854775800\nx=2,y=2\n2o$o!", NULL);
    moore_identity *identity = NULL;
    assert_ok(moore_identify_objects(near, 0, NULL, &identity, &error), &error);
    assert_true(identity->objects->x == -4000000000000000000 && identity->objects->y == 7);
    assert_string_equal(identity->objects->name, "block");
    moore_identity_free(identity);
    assert_int_equal(moore_identify_objects(far, 0, NULL, &identity, &error), MOORE_BAD_ARGUMENT);
    assert_ok(moore_identify(far, 0, NULL, &identity, &error), &error);
    assert_null(identity->objects);
    moore_identity_free(identity);
    moore_pattern_free(near);
    moore_pattern_free(far);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_objects_of_soups_rebuild_them),
                                       cmocka_unit_test(a_periodic_pattern_is_taken_apart_too),
                                       cmocka_unit_test(far_places_are_exact_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
