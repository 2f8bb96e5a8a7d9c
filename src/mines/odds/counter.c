#include "mines/odds/counter.h"

#include "base/arithmetic.h"

#include <string.h>

enum { WORK_PER_PRODUCT = 2, WORK_PER_COUNT = 50, COUNTS_PER_BATCH = 1 << 16 };

static const uint64_t default_work = UINT64_C(6) << 30;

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

moore_status analysis_start(struct job *job, const moore_position *position,
                            const moore_limits *limits, moore_error *error) {
    TRY(job_start(job, limits, error));
    job->progress_is_work = true;
    return budget_take(&job->budget, position->size, error);
}

void counter_init(struct counter *counter, struct job *job) {
    *counter = (struct counter){.job = job};
    counter->known.job = counter->frontier.job = counter->diagram.job = counter->job;
}

void counter_release(struct counter *counter) {
    known_release(&counter->known);
    frontier_release(&counter->frontier);
    diagram_release(&counter->diagram);
    ARRAY_RELEASE(counter->job, counter->nodes);
    ARRAY_RELEASE(counter->job, counter->counts);
    ARRAY_RELEASE(counter->job, counter->factors);
    ARRAY_RELEASE(counter->job, counter->products);
}

static size_t length_of(const struct node *node) {
    return node->most - node->least + 1;
}

static struct scaled *ways_to(const struct counter *counter, const struct node *node) {
    return counter->counts.at + node->lists;
}

static struct scaled *ways_from(const struct counter *counter, const struct node *node) {
    return ways_to(counter, node) + length_of(node);
}

static struct group *group_at(const struct counter *counter, size_t step) {
    return &counter->frontier.groups.at[counter->frontier.order.at[step]];
}

/* Finds the range of mines at each node of the diagram, and the nodes that end segments. */
static moore_status measure_segments(struct counter *counter) {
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
        if (i + 1 == diagram->steps.count || step[1].starts_segment)
            counter->factors.at[counter->factors.count++] = diagram->edges.at[step->first_edge].to;
        TRY(job_spend_exempt(counter->job, 10 * (uint64_t)(step->end_edge - step->first_edge)));
    }
    return MOORE_OK;
}

/* Plans the tree, and returns its root. */
static const struct node *pair_segments(struct counter *counter) {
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
    /* Spending first stops a count that cannot finish before it takes the memory. */
    TRY(job_spend(counter->job, count * (count >> 20 ? WORK_PER_COUNT : 1)));
    if (count > INT32_MAX) /* indices have 32 bits */
        return FAIL_MEMORY(counter->job->error);
    TRY(ARRAY_RESERVE(counter->job, counter->counts, (size_t)count));
    for (size_t done = 0; done < count; done += COUNTS_PER_BATCH) {
        size_t size = (size_t)MIN(count - done, COUNTS_PER_BATCH) * sizeof *counter->counts.at;
        memset(counter->counts.at + done, 0, size);
        TRY(job_spend_exempt(counter->job, size));
    }
    counter->counts.at[0] = scaled_of(1);
    return MOORE_OK;
}

static void add_multiple(struct scaled *sums, const struct scaled *list, size_t length,
                         struct scaled factor) {
    for (size_t i = 0; i < length; i++)
        scaled_add_product(&sums[i], list[i], factor);
}

static moore_status forward_pass(struct counter *counter) {
    const struct diagram *diagram = &counter->diagram;
    for (size_t i = 0; i < diagram->steps.count; i++) {
        const struct step *step = &diagram->steps.at[i];
        const uint8_t *ways = choose[group_at(counter, i)->size];
        for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
            struct edge edge = diagram->edges.at[at];
            const struct node *from = &counter->nodes.at[edge.from];
            const struct node *to = &counter->nodes.at[edge.to];
            add_multiple(ways_to(counter, to) + (from->least + edge.mines - to->least),
                         ways_to(counter, from), length_of(from), scaled_of(ways[edge.mines]));
            TRY(job_spend(counter->job, length_of(from) * WORK_PER_PRODUCT));
        }
    }
    return MOORE_OK;
}

static moore_status multiply_up(struct counter *counter, struct product product) {
    const struct node *nodes = counter->nodes.at;
    const struct node *left = &nodes[product.left], *right = &nodes[product.right];
    for (size_t i = 0; i < length_of(left); i++) {
        add_multiple(ways_to(counter, &nodes[product.node]) + i, ways_to(counter, right),
                     length_of(right), ways_to(counter, left)[i]);
        TRY(job_spend(counter->job, length_of(right) * WORK_PER_PRODUCT));
    }
    return MOORE_OK;
}

static moore_status binomial(struct job *job, int64_t cells, int64_t mines, struct scaled *result) {
    struct scaled ways = scaled_of(1);
    for (int64_t i = 0, factors = MIN(mines, cells - mines); i < factors;) {
        int64_t batch = MIN(factors - i, COUNTS_PER_BATCH);
        TRY(job_spend(job, (uint64_t)batch));
        for (; batch--; i++)
            ways = scaled_times(ways, (double)(cells - i) / (double)(i + 1));
    }
    *result = ways;
    return MOORE_OK;
}

/* Puts the mines that the frontier leaves in the interior. */
static moore_status fill_interior(struct counter *counter, const struct node *root) {
    int64_t cells = counter->interior, total = counter->known.mines;
    counter->least_mines = root->least;
    counter->most_mines = root->most + cells;
    int64_t fewest = MAX(total - root->most, 0), most = MIN(total - root->least, cells);
    if (fewest > most)
        return MOORE_OK;
    struct scaled ways, mined = {0}, safe = {0};
    TRY(binomial(counter->job, cells, fewest, &ways));
    for (int64_t mines = fewest; mines <= most; mines++) {
        size_t at = (size_t)(total - mines - root->least);
        struct scaled layouts = {0};
        ways_from(counter, root)[at] = ways;
        scaled_add_product(&layouts, ways_to(counter, root)[at], ways);
        counter->layouts = scaled_sum(counter->layouts, layouts);
        scaled_add_product(&mined, layouts, scaled_of((double)mines));
        scaled_add_product(&safe, layouts, scaled_of((double)(cells - mines)));
        ways = scaled_times(ways, (double)(cells - mines) / (double)(mines + 1));
    }
    counter->interior_probability = scaled_probability(mined, safe);
    return MOORE_OK;
}

static moore_status propagate_down(struct counter *counter, struct product product) {
    const struct node *nodes = counter->nodes.at;
    const struct node *left = &nodes[product.left], *right = &nodes[product.right];
    for (size_t i = 0; i < length_of(left); i++) {
        const struct scaled *onward = ways_from(counter, &nodes[product.node]) + i;
        add_multiple(ways_from(counter, right), onward, length_of(right),
                     ways_to(counter, left)[i]);
        for (size_t j = 0; j < length_of(right); j++)
            scaled_add_product(&ways_from(counter, left)[i], onward[j], ways_to(counter, right)[j]);
        TRY(job_spend(counter->job, 2 * length_of(right) * WORK_PER_PRODUCT));
    }
    return MOORE_OK;
}

static moore_status backward_step(struct counter *counter, const struct step *step,
                                  struct group *group) {
    struct scaled mined = {0}, safe = {0};
    for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
        struct edge edge = counter->diagram.edges.at[at];
        const struct node *from = &counter->nodes.at[edge.from], *to = &counter->nodes.at[edge.to];
        const struct scaled *onward =
            ways_from(counter, to) + (from->least + edge.mines - to->least);
        const struct scaled *before = ways_to(counter, from);
        struct scaled *after = ways_from(counter, from), through = {0};
        double ways = choose[group->size][edge.mines];
        for (size_t i = 0; i < length_of(from); i++) {
            scaled_add_product(&after[i], onward[i], scaled_of(ways));
            scaled_add_product(&through, onward[i], before[i]);
        }
        scaled_add_product(&mined, through, scaled_of(ways * edge.mines));
        scaled_add_product(&safe, through, scaled_of(ways * (group->size - edge.mines)));
        TRY(job_spend(counter->job, 2 * length_of(from) * WORK_PER_PRODUCT));
    }
    group->probability = scaled_probability(mined, safe);
    return MOORE_OK;
}

moore_status counter_count_layouts(struct counter *counter) {
    counter->layouts = scaled_of(0);
    counter->unmet = counter->known.unmet;
    if (counter->unmet)
        return MOORE_OK;
    TRY(frontier_find(&counter->frontier, &counter->known));
    TRY(frontier_order(&counter->frontier, counter->known.position));
    TRY(diagram_build(&counter->diagram, &counter->frontier));
    counter->interior = counter->known.hidden - counter->frontier.cells;
    counter->unmet = counter->diagram.unmet;
    if (counter->unmet)
        return MOORE_OK;

    size_t steps = counter->diagram.steps.count;
    TRY(ARRAY_RESERVE(counter->job, counter->nodes, counter->diagram.node_count + steps));
    TRY(ARRAY_RESERVE(counter->job, counter->factors, 2 * steps));
    TRY(ARRAY_RESERVE(counter->job, counter->products, steps));
    TRY(measure_segments(counter));
    const struct node *root = pair_segments(counter);
    TRY(make_lists(counter));
    TRY(forward_pass(counter));
    for (size_t i = 0; i < counter->products.count; i++)
        TRY(multiply_up(counter, counter->products.at[i]));
    return fill_interior(counter, root);
}

moore_status counter_count(struct counter *counter) {
    TRY(counter_count_layouts(counter));
    if (scaled_is_zero(counter->layouts))
        return MOORE_OK;
    for (size_t i = counter->products.count; i--;)
        TRY(propagate_down(counter, counter->products.at[i]));
    size_t segment = counter->factors.count;
    for (size_t i = counter->diagram.steps.count; i--;) {
        const struct step *step = &counter->diagram.steps.at[i];
        struct group *group = group_at(counter, i);
        TRY(backward_step(counter, step, group));
        group->has_fixed_total =
            length_of(&counter->nodes.at[counter->factors.at[segment - 1]]) == 1;
        segment -= step->starts_segment;
    }
    return MOORE_OK;
}

moore_status counter_count_bounded(struct counter *counter) {
    struct job *job = counter->job;
    job_limit_work(job, job->limits.timeout > 0 ? UINT64_MAX : default_work,
                   "the hints are too entangled to count within the default bound on work; set a "
                   "timeout to go further");
    moore_status status = counter_count(counter);
    job_limit_work(job, UINT64_MAX, NULL);
    return status;
}

moore_status counter_solve(struct counter *counter) {
    struct job *job = counter->job;
    /* Probing costs more than most counts, but it can cut a hard frontier to pieces. */
    job_begin_optional(job, 200000 + 2000 * (uint64_t)counter->known.hints.count);
    moore_status status = counter_count(counter);
    bool is_hard = job_is_out_of_work(job);
    TRY(job_end_optional(job, status));
    if (!is_hard)
        return MOORE_OK;
    job_begin_optional(job, 2000 * (uint64_t)counter->known.position->size);
    TRY(job_end_optional(job, known_probe(&counter->known)));
    return counter_count_bounded(counter);
}
