#include "mines/odds/counter.h"

#include "base/arithmetic.h"

#include <string.h>

enum { WORK_PER_PRODUCT = 2, WORK_PER_TALLY = 50 };

static const uint8_t choose[NEIGHBOURS + 1][NEIGHBOURS + 1] = {
    {1},
    {1, 1},
    {1, 2, 1},
    {1, 3, 3, 1},
    {1, 4, 6, 4, 1},
    {1, 5, 10, 10, 5, 1},
    {1, 6, 15, 20, 15, 6, 1},
    {1, 7, 21, 35, 35, 21, 7, 1},
    {1, 8, 28, 56, 70, 56, 28, 8, 1},
};

void counter_init(struct counter *counter, struct job *job) {
    *counter = (struct counter){.effort.job = job};
    counter->known.effort = counter->frontier.effort = counter->diagram.effort = &counter->effort;
}

void counter_release(struct counter *counter) {
    known_release(&counter->known);
    frontier_release(&counter->frontier);
    diagram_release(&counter->diagram);
    RELEASE(&counter->effort, counter->nodes);
    RELEASE(&counter->effort, counter->tallies);
    RELEASE(&counter->effort, counter->factors);
    RELEASE(&counter->effort, counter->products);
}

static size_t length_of(const struct node *node) {
    return node->most - node->least + 1;
}

static struct tally *ways_to(const struct counter *counter, const struct node *node) {
    return counter->tallies.at + node->lists;
}

static struct tally *ways_from(const struct counter *counter, const struct node *node) {
    return ways_to(counter, node) + length_of(node);
}

static struct group *group_at(const struct counter *counter, size_t step) {
    return &counter->frontier.groups.at[counter->frontier.order.at[step]];
}

/* Finds the range of mines at each node of the diagram, and the nodes that end stretches. */
static void measure_stretches(struct counter *counter) {
    const struct diagram *diagram = &counter->diagram;
    struct node *nodes = counter->nodes.at;
    nodes[0] = (struct node){0, 0, 0};
    for (size_t i = 1; i < diagram->node_count; i++)
        nodes[i] = (struct node){UINT32_MAX, 0, 0};
    counter->nodes.count = diagram->node_count;
    counter->factors.count = 0;
    for (size_t i = 0; i < diagram->steps.count; i++) {
        const struct step *step = &diagram->steps.at[i];
        for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
            struct edge edge = diagram->edges.at[at];
            struct node *to = &nodes[edge.to];
            to->least = MIN(to->least, nodes[edge.from].least + edge.mines);
            to->most = MAX(to->most, nodes[edge.from].most + edge.mines);
        }
        if (i + 1 == diagram->steps.count || step[1].starts_stretch)
            counter->factors.at[counter->factors.count++] = diagram->edges.at[step->first_edge].to;
    }
}

/* Plans the tree, and returns its root. */
static const struct node *pair_stretches(struct counter *counter) {
    struct node *nodes = counter->nodes.at;
    uint32_t *queue = counter->factors.at;
    size_t end = counter->factors.count;
    counter->products.count = 0;
    for (size_t next = 0; next + 1 < end; next += 2) {
        struct product product = {(uint32_t)counter->nodes.count++, queue[next], queue[next + 1]};
        nodes[product.node] =
            (struct node){nodes[product.left].least + nodes[product.right].least,
                          nodes[product.left].most + nodes[product.right].most, 0};
        counter->products.at[counter->products.count++] = product;
        queue[end++] = product.node;
    }
    return &nodes[end ? queue[end - 1] : 0];
}

static moore_status make_lists(struct counter *counter) {
    uint64_t count = 0;
    for (size_t i = 0; i < counter->nodes.count; i++) {
        struct node *node = &counter->nodes.at[i];
        node->lists = (uint32_t)count;
        count += node->least <= node->most ? 2 * length_of(node) : 0;
    }
    /* Paying first keeps a hopeless count from taking the memory. */
    TRY(effort_spend(&counter->effort, count * (count >> 20 ? WORK_PER_TALLY : 1)));
    TRY(RESERVE(&counter->effort, counter->tallies, (size_t)MIN(count, UINT32_MAX)));
    memset(counter->tallies.at, 0, (size_t)count * sizeof *counter->tallies.at);
    counter->tallies.at[0] = tally_of(1);
    return MOORE_OK;
}

static void add_multiple(struct tally *sums, const struct tally *list, size_t length,
                         struct tally factor) {
    for (size_t i = 0; i < length; i++)
        tally_add_product(&sums[i], list[i], factor);
}

static moore_status go_forward(struct counter *counter) {
    const struct diagram *diagram = &counter->diagram;
    for (size_t i = 0; i < diagram->steps.count; i++) {
        const struct step *step = &diagram->steps.at[i];
        const uint8_t *ways = choose[group_at(counter, i)->size];
        uint64_t work = 0;
        for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
            struct edge edge = diagram->edges.at[at];
            const struct node *from = &counter->nodes.at[edge.from];
            const struct node *to = &counter->nodes.at[edge.to];
            add_multiple(ways_to(counter, to) + (from->least + edge.mines - to->least),
                         ways_to(counter, from), length_of(from), tally_of(ways[edge.mines]));
            work += length_of(from);
        }
        TRY(effort_spend(&counter->effort, work * WORK_PER_PRODUCT));
    }
    return MOORE_OK;
}

static moore_status go_up(struct counter *counter, struct product product) {
    const struct node *nodes = counter->nodes.at;
    const struct node *left = &nodes[product.left], *right = &nodes[product.right];
    for (size_t i = 0; i < length_of(left); i++) {
        add_multiple(ways_to(counter, &nodes[product.node]) + i, ways_to(counter, right),
                     length_of(right), ways_to(counter, left)[i]);
        TRY(effort_spend(&counter->effort, length_of(right) * WORK_PER_PRODUCT));
    }
    return MOORE_OK;
}

static struct tally binomial(int64_t cells, int64_t mines) {
    struct tally ways = tally_of(1);
    for (int64_t i = 0; i < MIN(mines, cells - mines); i++)
        ways = tally_times(ways, (double)(cells - i) / (double)(i + 1));
    return ways;
}

/* Puts the mines that the frontier leaves in the interior. */
static moore_status fill_interior(struct counter *counter, const struct node *root) {
    int64_t cells = counter->interior, total = counter->known.mines;
    counter->least_room = root->least;
    counter->most_room = root->most + cells;
    int64_t fewest = MAX(total - root->most, 0), most = MIN(total - root->least, cells);
    if (fewest > most)
        return MOORE_OK;
    struct tally ways = binomial(cells, fewest), mined = {0}, safe = {0};
    for (int64_t mines = fewest; mines <= most; mines++) {
        size_t at = (size_t)(total - mines - root->least);
        struct tally layouts = {0};
        ways_from(counter, root)[at] = ways;
        tally_add_product(&layouts, ways_to(counter, root)[at], ways);
        counter->layouts = tally_sum(counter->layouts, layouts);
        tally_add_product(&mined, layouts, tally_of((double)mines));
        tally_add_product(&safe, layouts, tally_of((double)(cells - mines)));
        ways = tally_times(ways, (double)(cells - mines) / (double)(mines + 1));
    }
    counter->interior_probability = tally_share(mined, safe);
    return effort_spend(&counter->effort, (uint64_t)MIN(fewest, cells - fewest));
}

static moore_status go_down(struct counter *counter, struct product product) {
    const struct node *nodes = counter->nodes.at;
    const struct node *left = &nodes[product.left], *right = &nodes[product.right];
    for (size_t i = 0; i < length_of(left); i++) {
        const struct tally *onward = ways_from(counter, &nodes[product.node]) + i;
        add_multiple(ways_from(counter, right), onward, length_of(right),
                     ways_to(counter, left)[i]);
        for (size_t j = 0; j < length_of(right); j++)
            tally_add_product(&ways_from(counter, left)[i], onward[j], ways_to(counter, right)[j]);
        TRY(effort_spend(&counter->effort, 2 * length_of(right) * WORK_PER_PRODUCT));
    }
    return MOORE_OK;
}

static moore_status go_back(struct counter *counter, const struct step *step, struct group *group) {
    struct tally mined = {0}, safe = {0};
    uint64_t work = 0;
    for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
        struct edge edge = counter->diagram.edges.at[at];
        const struct node *from = &counter->nodes.at[edge.from], *to = &counter->nodes.at[edge.to];
        const struct tally *onward =
            ways_from(counter, to) + (from->least + edge.mines - to->least);
        const struct tally *before = ways_to(counter, from);
        struct tally *after = ways_from(counter, from), through = {0};
        double ways = choose[group->size][edge.mines];
        for (size_t i = 0; i < length_of(from); i++) {
            tally_add_product(&after[i], onward[i], tally_of(ways));
            tally_add_product(&through, onward[i], before[i]);
        }
        tally_add_product(&mined, through, tally_of(ways * edge.mines));
        tally_add_product(&safe, through, tally_of(ways * (group->size - edge.mines)));
        work += 2 * length_of(from);
    }
    group->probability = tally_share(mined, safe);
    return effort_spend(&counter->effort, work * WORK_PER_PRODUCT);
}

moore_status counter_count_layouts(struct counter *counter) {
    counter->layouts = tally_of(0);
    counter->unmet = counter->known.unmet;
    if (counter->unmet)
        return MOORE_OK;
    TRY(frontier_find(&counter->frontier, &counter->known));
    TRY(frontier_order(&counter->frontier, counter->known.shape));
    TRY(diagram_build(&counter->diagram, &counter->frontier));
    counter->interior = counter->known.hidden - counter->frontier.cells;
    counter->unmet = counter->diagram.unmet;
    if (counter->unmet)
        return MOORE_OK;

    size_t steps = counter->diagram.steps.count;
    TRY(RESERVE(&counter->effort, counter->nodes, counter->diagram.node_count + steps));
    TRY(RESERVE(&counter->effort, counter->factors, 2 * steps));
    TRY(RESERVE(&counter->effort, counter->products, steps));
    measure_stretches(counter);
    const struct node *root = pair_stretches(counter);
    TRY(make_lists(counter));
    TRY(go_forward(counter));
    for (size_t i = 0; i < counter->products.count; i++)
        TRY(go_up(counter, counter->products.at[i]));
    return fill_interior(counter, root);
}

moore_status counter_count(struct counter *counter) {
    TRY(counter_count_layouts(counter));
    if (tally_is_zero(counter->layouts))
        return MOORE_OK;
    for (size_t i = counter->products.count; i--;)
        TRY(go_down(counter, counter->products.at[i]));
    size_t stretch = counter->factors.count;
    for (size_t i = counter->diagram.steps.count; i--;) {
        const struct step *step = &counter->diagram.steps.at[i];
        struct group *group = group_at(counter, i);
        TRY(go_back(counter, step, group));
        group->is_in_fixed_stretch =
            length_of(&counter->nodes.at[counter->factors.at[stretch - 1]]) == 1;
        stretch -= step->starts_stretch;
    }
    return MOORE_OK;
}

moore_status counter_solve(struct counter *counter) {
    /* Probing costs more than most counts, but it can cut a hard frontier to pieces. */
    effort_allow(&counter->effort, 200000 + 2000 * (uint64_t)counter->known.hints.count);
    moore_status status = counter_count(counter);
    if (!counter->effort.is_exhausted)
        return status;
    effort_allow(&counter->effort, 2000 * (uint64_t)counter->known.shape->size);
    TRY(effort_forgive(&counter->effort, known_probe(&counter->known)));
    effort_allow_all(&counter->effort);
    return counter_count(counter);
}
