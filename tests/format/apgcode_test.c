#include "format/apgcode.h"
#include "format/patterns.h"
#include "support/random.h"

struct cell_list {
    struct apgcode_cell cells[64];
    size_t count;
};

static bool collect(void *context, moore_cells cells) {
    struct cell_list *list = context;
    for (int64_t i = 0; i < cells.length; i++)
        list->cells[list->count++] = (struct apgcode_cell){cells.x + i, cells.y};
    return true;
}

static struct cell_list cells_of(const char *text) {
    struct cell_list list = {.count = 0};
    moore_error error;
    moore_pattern *pattern = pattern_from(text, NULL);
    assert_ok(moore_pattern_visit(pattern, collect, &list, NULL, &error), &error);
    moore_pattern_free(pattern);
    return list;
}

static char *body_of(const struct cell_list *list) {
    char *body = NULL;
    moore_error error;
    assert_ok(apgcode_body(list->cells, list->count, APGCODE_ALL_WAYS, &body, &error), &error);
    return body;
}

TEST(known_objects_get_their_codes) {
    static const char *const objects[][2] = {
        {"!", "0"},
        {"2o$2o!", "33"},
        {"3o!", "7"},
        {"b2o$o2bo$b2o!", "696"},
        {"bo$2bo$3o!", "153"},
        {"2o$obo$b2o$3b2o$3bobo$4b2o!", "g8o653z11"},
    };
    for (size_t i = 0; i < LENGTH(objects); i++) {
        struct cell_list list = cells_of(objects[i][0]);
        char *body = body_of(&list);
        assert_string_equal(body, objects[i][1]);
        free(body);
    }
    assert_true(apgcode_compare("z", "11") < 0 && apgcode_compare("1a", "19") > 0);
}

/* Whether `b` is `a` moved, once `a` is turned one of the 8 ways. */
static bool matches(const struct cell_list *a, const struct cell_list *b, unsigned way) {
    struct cell_list turned = *a;
    struct apgcode_cell corner = {INT64_MAX, INT64_MAX};
    for (struct apgcode_cell *cell = turned.cells; cell < turned.cells + a->count; cell++) {
        for (unsigned turn = 0; turn < way % 4; turn++)
            *cell = (struct apgcode_cell){-cell->y, cell->x};
        cell->x *= way < 4 ? 1 : -1;
        corner = (struct apgcode_cell){MIN(corner.x, cell->x), MIN(corner.y, cell->y)};
    }
    size_t shared = 0;
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            shared += turned.cells[i].x - corner.x == b->cells[j].x &&
                      turned.cells[i].y - corner.y == b->cells[j].y;
    return shared == a->count && shared == b->count;
}

TEST(a_body_decodes_to_its_cells) {
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        struct cell_list list = {.count = (size_t)random_between(&seed, 1, 40)};
        int reach = random_between(&seed, 1, 100);
        for (size_t j = 0; j < list.count; j++) /* one in each column, so they all differ */
            list.cells[j] =
                (struct apgcode_cell){(int)j * reach - random_between(&seed, 0, reach - 1),
                                      random_between(&seed, -reach, reach)};
        char *body = body_of(&list), code[2048];
        snprintf(code, sizeof code, "xs1_%s", body);
        struct cell_list decoded = cells_of(code);
        bool is_same = false;
        for (unsigned way = 0; way < 8; way++)
            is_same |= matches(&list, &decoded, way);
        assert_true(is_same);
        char *again = body_of(&decoded);
        assert_string_equal(again, body);
        free(again);
        free(body);
    }
}

TEST(far_flung_cells_are_refused) {
    const struct apgcode_cell cells[] = {{0, 0}, {INT64_C(1) << 60, 0}};
    char *body = NULL;
    moore_error error;
    assert_int_equal(apgcode_body(cells, LENGTH(cells), APGCODE_ALL_WAYS, &body, &error),
                     MOORE_BAD_ARGUMENT);
    assert_error(&error, "0:0", "too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_objects_get_their_codes),
        cmocka_unit_test(a_body_decodes_to_its_cells),
        cmocka_unit_test(far_flung_cells_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
