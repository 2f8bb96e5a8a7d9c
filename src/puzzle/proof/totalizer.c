/* A block's nine cells are summed as a pair of rows and a third, and a row as a pair of cells and a
 * third. Pairs start at even coordinates, so each of them serves two blocks or rows. */
#include "puzzle/proof/totalizer.h"

#include "base/arithmetic.h"

/* `at_least[n]` is true exactly when n or more cells are alive, for n up to the rule's ceiling. */
struct sum {
    literal at_least[BLOCK_CELLS + 2];
};

struct adder {
    struct map *sums;
    struct cnf *cnf;
    unsigned ceiling;
    struct point centre;
    const literal *block;
};

void totalizer_init(struct map *sums, struct budget *budget) {
    map_init(sums, sizeof(struct sum), budget);
}

static struct sum sum_of_cell(literal cell) {
    struct sum sum = {{LITERAL_TRUE, cell}};
    for (size_t n = 2; n < LENGTH(sum.at_least); n++)
        sum.at_least[n] = LITERAL_FALSE;
    return sum;
}

static unsigned least_of(const struct sum *sum) {
    unsigned n = 0;
    while (sum->at_least[n + 1] == LITERAL_TRUE)
        n++;
    return n;
}

static unsigned most_of(const struct sum *sum) {
    unsigned n = 0;
    while (sum->at_least[n + 1] != LITERAL_FALSE)
        n++;
    return n;
}

/* Whether the two together reach n, which is above the sum of their least values. */
static literal reaches(struct cnf *cnf, const struct sum *a, const struct sum *b, unsigned n) {
    if (least_of(a) == most_of(a))
        return b->at_least[n - least_of(a)];
    if (least_of(b) == most_of(b))
        return a->at_least[n - least_of(b)];
    literal is_reached = cnf_variable(cnf);
    for (unsigned i = least_of(a); i <= MIN(most_of(a), n - least_of(b)); i++)
        CNF_ADD(cnf, -a->at_least[i], -b->at_least[n - i], is_reached);
    for (unsigned i = least_of(a); i <= MIN(most_of(a), n - 1); i++)
        if (n - i <= most_of(b) + 1)
            CNF_ADD(cnf, a->at_least[i + 1], b->at_least[n - i], -is_reached);
    return is_reached;
}

static struct sum add(const struct adder *adder, struct sum a, struct sum b) {
    struct sum sum = sum_of_cell(LITERAL_FALSE);
    unsigned least = least_of(&a) + least_of(&b), most = most_of(&a) + most_of(&b);
    for (unsigned n = 1; n <= MIN(most, adder->ceiling); n++)
        sum.at_least[n] = n <= least ? LITERAL_TRUE : reaches(adder->cnf, &a, &b, n);
    return sum;
}

/* The length of the first of the two parts into which a run of cells or rows is cut. */
static int32_t first_part(int32_t start, int32_t length) {
    return length == 3 && start % 2 == 0 ? 2 : 1;
}

static struct sum sum_of(const struct adder *adder, struct point corner, int32_t width,
                         int32_t height) {
    if (width * height == 1)
        return sum_of_cell(
            adder->block[3 * (adder->centre.y + 1 - corner.y) + adder->centre.x + 1 - corner.x]);
    struct map_key key = {4 * (int64_t)corner.x + width, 4 * (int64_t)corner.y + height};
    struct sum *known = map_find(adder->sums, key);
    if (known)
        return *known;
    int32_t left = height > 1 ? 0 : first_part(corner.x, width);
    int32_t upper = height > 1 ? first_part(corner.y, height) : 0;
    struct sum first = sum_of(adder, corner, left ? left : width, upper ? upper : height);
    struct sum rest = sum_of(adder, (struct point){corner.x + left, corner.y + upper}, width - left,
                             height - upper);
    struct sum sum = add(adder, first, rest);
    known = map_obtain(adder->sums, key, adder->cnf->job->error);
    if (known)
        *known = sum;
    else
        adder->cnf->status = MOORE_OUT_OF_MEMORY;
    return sum;
}

/* Adds a clause for each longest run of totals that give the same state to a centre of this state.
 */
static void add_runs(const struct transition *transition, enum ternary centre, literal is_otherwise,
                     const struct sum *total, literal next, struct cnf *cnf) {
    const uint8_t *states = transition->next_by_total[centre];
    const uint8_t *either = transition->next_by_total[TERNARY_UNKNOWN];
    for (unsigned first = 0, end = 0; first <= transition->ceiling; first = end) {
        bool needs_centre = false;
        for (; end <= transition->ceiling && states[end] == states[first]; end++)
            needs_centre = needs_centre || either[end] == TERNARY_UNKNOWN;
        if (centre == TERNARY_UNKNOWN ? !needs_centre : needs_centre)
            CNF_ADD(cnf, is_otherwise, -total->at_least[first], total->at_least[end],
                    states[first] == TERNARY_ALIVE ? next : -next);
    }
}

literal totalizer_encode(struct map *sums, const struct transition *transition, struct point cell,
                         const literal block[BLOCK_CELLS], struct cnf *cnf) {
    struct adder adder = {sums, cnf, transition->ceiling, cell, block};
    struct sum total = sum_of(&adder, (struct point){cell.x - 1, cell.y - 1}, 3, 3);
    literal next = cnf_variable(cnf), centre = block[BLOCK_CELLS / 2];
    add_runs(transition, TERNARY_UNKNOWN, LITERAL_FALSE, &total, next, cnf);
    add_runs(transition, TERNARY_DEAD, centre, &total, next, cnf);
    add_runs(transition, TERNARY_ALIVE, -centre, &total, next, cnf);
    return next;
}
