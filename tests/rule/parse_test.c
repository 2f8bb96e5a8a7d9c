/* Rule strings. golly_test.sh checks what the letters and tables mean against bgolly. */
#include "rule/rule.h"
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

#define LIFE_MAP                                                                                   \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

static struct rule parsed(const char *text) {
    struct rule rule;
    moore_error error;
    assert_ok(rule_parse(text, &rule, &error), &error);
    return rule;
}

static void assert_same_edges(struct edge_pair a, struct edge_pair b) {
    assert_true(a.joined == b.joined && a.mirrored == b.mirrored && a.shift == b.shift);
}

static void assert_same_surface(struct surface a, struct surface b) {
    assert_true(a.width == b.width && a.height == b.height && a.sphere == b.sphere);
    assert_same_edges(a.left_right, b.left_right);
    assert_same_edges(a.top_bottom, b.top_bottom);
}

TEST(every_spelling_gives_the_canonical_one) {
    static const char *const spellings[][2] = {
        {"b3/s23", "B3/S23"},
        {"B3S23", "B3/S23"},
        {"S23/B3", "B3/S23"},
        {"S23B3", "B3/S23"},
        {"23/3", "B3/S23"},
        {"B33/S322", "B3/S23"},
        {"B3_S23", "B3/S23"},
        {" B3 / S23 ", "B3/S23"},
        {"life", "B3/S23"},
        {"LifeHistory", "B3/S23"},
        {"HighLife super:T9", "B36/S23:T9,9"},
        {"w110", "W110"},
        {"wireworld:P5,4", "WireWorld:P5,4"},
        {LIFE_MAP, "B3/S23"},
        {LIFE_MAP "==", "B3/S23"},
        {"B3", "B3/S"},
        {"/2", "B2/S"},
        {"S23", "B/S23"},
        {"B2/S/2", "B2/S"},
        {"b13/s012v", "B13/S012V"},
        {"34/2h", "B2/S34H"},
        {"B2ceikn/S12", "B2-a/S12"},
        {"B2-ace/S", "B2ikn/S"},
        {"B2c2a/S", "B2ac/S"},
        {"B1ce/S", "B1/S"},
        {"B3aceijk/S", "B3-nqry/S"},
        {"B4acei4jkn/S", "B4aceijkn/S"},
        {"B2/S/3", "/2/3"},
        {"B2/S/C3", "/2/3"},
        {"B2/S345/4", "345/2/4"},
        {"12/2-a/256", "12/2-a/256"},
        {"2/2/3h", "2/2/3H"},
        {LIFE_MAP "/7", "23/3/7"},
        {"MAPAAD//w/3", "MAPAAD//w/3"},
        {"Life:t8", "B3/S23:T8,8"},
        {"23/3:T0,0", "B3/S23"},
        {"B3/S23:T0,20", "B3/S23:T0,20"},
        {"B3/S23:T8+9,8", "B3/S23:T8+1,8"},
        {"B3/S23:T8,6-2", "B3/S23:T8,6-2"},
        {"B3/S23:K8,6", "B3/S23:K8,6*"},
        {"B3/S23:K8*+3,6", "B3/S23:K8*+1,6"},
        {"B3/S23:K7*+1,6", "B3/S23:K7*,6"},
        {"B3/S23:s9", "B3/S23:S9"},
        {"/2/3:C2000000000,5", "/2/3:C2000000000,5"},
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        struct rule rule = parsed(spellings[i][0]), again = parsed(spellings[i][1]);
        assert_string_equal(rule_name(&rule).text, spellings[i][1]);
        assert_memory_equal(rule.next, again.next, sizeof rule.next);
    }
}

TEST(anything_else_is_refused_with_the_reason) {
    static const char *const faults[][2] = {
        {"", "not a rule"},
        {"3", "not a rule"},
        {"B3/B3", "not a rule"},
        {"B3/S23x", "not a rule"},
        {"B3/S23/", "not a rule"},
        {"V", "not supported"},
        {"B9/S23", "digits 0 to 8"},
        {"B5/SV", "digits 0 to 4"},
        {"B2/S7H", "digits 0 to 6"},
        {"B1a/S", "Hensel letter"},
        {"B8c/S", "Hensel letter"},
        {"B2-/S", "after '-'"},
        {"B2a/S3H", "no Hensel letters"},
        {"B2-a2a/S", "twice"},
        {"B2a2/S", "twice"},
        {"/2/1", "2 to 256"},
        {"/2/257", "2 to 256"},
        {"/2/4294967299", "2 to 256"},
        {"/02/3", "B0"},
        {"MAPARYX", "base64"},
        {LIFE_MAP "A", "base64"},
        {"W31", "Wolfram"},
        {"R5,C0,M1,S34..58,B34..45,NM:T400,400", "Larger than Life"},
        {"5,34,45,34,58", "Larger than Life"},
        {"345/2/4History", "two states"},
        {"Banks-I", "rule table"},
        {"Lief", "'Lief'"},
        {"B3/S23:", "expected a grid"},
        {"B3/S23:Q8,8", "expected a grid"},
        {"B3/S23:T8,8,8", "expected a grid"},
        {"B3/S23:T2000000001", "at most"},
        {"B3/S23:T18446744073709551624", "at most"},
        {"B3/S23:T8+1,8+1", "one pair"},
        {"B3/S23:T8+1,0", "size of 0"},
        {"B3/S23:K0,8", "size of 0"},
        {"B3/S23:P8+1,8", "takes a shift"},
        {"B3/S23:T8*,8", "'*'"},
        {"B3/S23:K8*,8*", "'*'"},
        {"B3/S23:K8*,8+1", "'*'"},
        {"B3/S23:S8,6", "one size"},
    };
    struct rule rule;
    moore_error error;
    for (size_t i = 0; i < LENGTH(faults); i++) {
        assert_int_equal(rule_parse(faults[i][0], &rule, &error), MOORE_BAD_ARGUMENT);
        assert_error(&error, "0:0", faults[i][1]);
    }
    char endless[1000] = "B";
    memset(endless + 1, '3', sizeof endless - 2);
    assert_int_equal(rule_parse(endless, &rule, &error), MOORE_BAD_ARGUMENT);
    assert_error(&error, "0:0", "too long");
}

TEST(counts_mean_what_the_oracle_takes_them_for) {
    struct rule rule = parsed("B0368/S1278");
    struct board_rule expected = board_rule_from_counts(0x149, 0x186);
    assert_memory_equal(rule.next, expected.next, sizeof rule.next);
}

TEST(suffixes_give_the_surfaces_of_the_oracle) {
    static const struct {
        const char *text;
        enum board_shape shape;
        int shift;
    } grids[] = {
        {"Life:P8,6", SHAPE_PLANE, 0},
        {"Life:T8,6", SHAPE_TORUS, 0},
        {"Life:T8+3,6", SHAPE_TORUS_SHIFTED_ACROSS, 3},
        {"Life:T8,6-1", SHAPE_TORUS_SHIFTED_DOWN, -1},
        {"Life:K8*,6", SHAPE_KLEIN_ACROSS, 0},
        {"Life:K8*+1,6", SHAPE_KLEIN_ACROSS, 1},
        {"Life:K8*+8,6", SHAPE_KLEIN_ACROSS, 0},
        {"Life:K8,6*+1", SHAPE_KLEIN_DOWN, 1},
        {"Life:C8,6", SHAPE_CROSS, 0},
        {"Life:S8", SHAPE_SPHERE, 0},
    };
    for (size_t i = 0; i < LENGTH(grids); i++) {
        struct board_rule oracle = {.shape = grids[i].shape, .shift = grids[i].shift};
        assert_same_surface(parsed(grids[i].text).surface,
                            surface_from_rule(&oracle, 8, oracle.shape == SHAPE_SPHERE ? 8 : 6));
    }
}

/* A random table that looks only at some of the cells, so that every notation gets its turn. */
static void choose_table(uint64_t *seed, struct rule *rule) {
    static const unsigned ignored[] = {0, BLOCK_NE | BLOCK_SW,
                                       BLOCK_NE | BLOCK_SW | BLOCK_NW | BLOCK_SE};
    struct board_rule table = random_rule(seed, random_between(seed, 1, 2));
    unsigned seen = ~ignored[random_between(seed, 0, 2)];
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        rule->next[block] = table.next[block & seen];
}

TEST(any_rule_survives_being_named) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        struct rule rule = {0};
        choose_table(&seed, &rule);
        rule.states = rule.next[0] || i % 2 ? 2 : (unsigned)random_between(&seed, 3, 256);
        struct board_rule grid = {.shape = (enum board_shape)(i % SHAPE_COUNT),
                                  .shift = i % 3 == 0};
        int width = 2 * random_between(&seed, 1, 1000000000);
        rule.surface = surface_from_rule(&grid, width, grid.shape == SHAPE_SPHERE ? width : 6);
        struct rule again = parsed(rule_name(&rule).text);
        assert_memory_equal(rule.next, again.next, sizeof rule.next);
        assert_int_equal(rule.states, again.states);
        assert_same_surface(rule.surface, again.surface);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_canonical_one),
        cmocka_unit_test(anything_else_is_refused_with_the_reason),
        cmocka_unit_test(counts_mean_what_the_oracle_takes_them_for),
        cmocka_unit_test(suffixes_give_the_surfaces_of_the_oracle),
        cmocka_unit_test(any_rule_survives_being_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
