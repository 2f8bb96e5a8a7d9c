/* moore identify */
#include "io/pattern.h"
#include "report/json.h"
#include "report/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {[MOORE_KIND_UNKNOWN] = "unknown",
                                         [MOORE_KIND_STILL_LIFE] = "still life",
                                         [MOORE_KIND_OSCILLATOR] = "oscillator",
                                         [MOORE_KIND_SPACESHIP] = "spaceship",
                                         [MOORE_KIND_DIES] = "dies",
                                         [MOORE_KIND_SETTLES] = "settles",
                                         [MOORE_KIND_GROWS] = "grows"};

/* JSON */

static void print_number(struct output *output, const char *key, uint64_t number) {
    output_printf(output, ",\"%s\":%" PRIu64, key, number);
}

static void print_text(struct output *output, const char *key, const char *text) {
    if (!text)
        return;
    output_printf(output, ",\"%s\":", key);
    json_string(output, text);
}

static void print_json(struct output *output, const moore_identity *identity) {
    moore_kind kind = identity->kind;
    output_printf(output, "{\"type\":\"%s\"", kind_names[kind]);
    print_number(output, "population", identity->population);
    if (identity->period)
        print_number(output, "period", identity->period);
    if (kind == MOORE_KIND_STILL_LIFE || kind == MOORE_KIND_OSCILLATOR ||
        kind == MOORE_KIND_SPACESHIP)
        output_printf(output, ",\"dx\":%" PRId64 ",\"dy\":%" PRId64, identity->dx, identity->dy);
    print_text(output, "apgcode", identity->apgcode);
    print_text(output, "name", identity->name);
    if (kind == MOORE_KIND_DIES || kind == MOORE_KIND_SETTLES) {
        print_number(output, "lifespan", identity->lifespan);
        print_number(output, "final_population", identity->final_population);
    }
    if (kind == MOORE_KIND_DIES || identity->census) {
        output_printf(output, ",\"census\":{");
        for (const moore_tally *tally = identity->census; tally; tally = tally->next)
            output_printf(output, "\"%s\":%" PRIu64 "%s", tally->apgcode, tally->count,
                          tally->next ? "," : "");
        output_printf(output, "}");
    }
    if (kind == MOORE_KIND_GROWS)
        print_number(output, "growth", identity->growth);
    if (kind == MOORE_KIND_UNKNOWN)
        print_number(output, "generations_checked", identity->generation);
    print_text(output, "reason", identity->reason);
    output_printf(output, "}\n");
}

/* Words */

/* Not before a 'u': it is "a unix". */
static const char *article(const char *noun) {
    return strchr("aeio", noun[0]) ? "an" : "a";
}

/* "tubs with tail", "loaves", "mangoes". */
static void print_plural(struct output *output, const char *name) {
    static const char *const links[] = {" with ", " on ", " and "};
    static const char *const endings[][2] = {{"af", "aves"}, {"ry", "ries"}, {"o", "oes"},
                                             {"x", "xes"},   {"s", "s"},     {"", "s"}};
    size_t size = strlen(name), i = 0;
    for (size_t link = 0; link < LENGTH(links); link++)
        if (strstr(name, links[link]))
            size = (size_t)(strstr(name, links[link]) - name);
    while (strncmp(name + size - strlen(endings[i][0]), endings[i][0], strlen(endings[i][0])) != 0)
        i++;
    output_printf(output, "%.*s%s%s", (int)(size - strlen(endings[i][0])), name, endings[i][1],
                  name + size);
}

static void print_tally(struct output *output, const moore_tally *tally) {
    const char *noun = tally->name ? tally->name : kind_names[tally->kind];
    if (tally->count == 1) {
        output_printf(output, "%s %s", article(noun), noun);
    } else {
        output_printf(output, "%" PRIu64 " ", tally->count);
        print_plural(output, noun);
    }
    if (!tally->name)
        output_printf(output, " (%s)", tally->apgcode);
}

static void print_settled(struct output *output, const moore_identity *identity) {
    if (identity->lifespan)
        output_printf(output, "It settles at generation %" PRIu64 " into ", identity->lifespan);
    else
        output_printf(output, "It is settled from the start, with ");
    output_printf(output, "%" PRIu64 " cell%s", identity->final_population,
                  plural(identity->final_population));
    if (!identity->census)
        output_printf(output, ", repeating with period %" PRIu64, identity->period);
    const char *separator = ": ";
    for (const moore_tally *tally = identity->census; tally; tally = tally->next) {
        output_printf(output, "%s", separator);
        print_tally(output, tally);
        separator = tally->next && tally->next->next ? ", " : " and ";
    }
    output_printf(output, ".\n");
}

static void print_motion(struct output *output, const moore_identity *identity) {
    uint64_t across = (uint64_t)llabs(identity->dx), down = (uint64_t)llabs(identity->dy);
    output_printf(output, " that moves ");
    if (across)
        output_printf(output, "%" PRIu64 " %s%s", across, identity->dx > 0 ? "right" : "left",
                      down ? " and " : "");
    if (down)
        output_printf(output, "%" PRIu64 " %s", down, identity->dy > 0 ? "down" : "up");
    output_printf(output, " every %" PRIu64 " generation%s", identity->period,
                  plural(identity->period));
}

static void print_object(struct output *output, const moore_identity *identity) {
    const char *noun = kind_names[identity->kind];
    output_printf(output, "It is ");
    if (identity->name)
        output_printf(output, "the %s, ", identity->name);
    output_printf(output, "%s %s of %" PRIu64 " cell%s", article(noun), noun, identity->population,
                  plural(identity->population));
    if (identity->kind == MOORE_KIND_OSCILLATOR)
        output_printf(output, " with period %" PRIu64, identity->period);
    if (identity->kind == MOORE_KIND_SPACESHIP)
        print_motion(output, identity);
    if (identity->apgcode)
        output_printf(output, ". Its apgcode is %s", identity->apgcode);
    output_printf(output, ".\n");
}

static void print_words(struct output *output, const moore_identity *identity) {
    switch (identity->kind) {
    case MOORE_KIND_UNKNOWN:
        output_printf(output, "Its fate is unknown after %" PRIu64 " generation%s: %s.\n",
                      identity->generation, plural(identity->generation), identity->reason);
        break;
    case MOORE_KIND_DIES:
        if (identity->population)
            output_printf(output, "It dies out at generation %" PRIu64 ".\n", identity->lifespan);
        else
            output_printf(output, "It has no live cells.\n");
        break;
    case MOORE_KIND_SETTLES:
        print_settled(output, identity);
        break;
    case MOORE_KIND_GROWS:
        output_printf(
            output, "It grows for ever, by %" PRIu64 " cell%s every %" PRIu64 " generation%s.\n",
            identity->growth, plural(identity->growth), identity->period, plural(identity->period));
        break;
    default:
        print_object(output, identity);
    }
}

static moore_status run(struct call *call) {
    moore_limits limits;
    uint64_t max_generations = 0;
    moore_pattern *pattern = NULL;
    moore_identity *identity = NULL;
    TRY(option_limits(call, &limits));
    TRY(option_count(call, OPTION_MAX_GENERATIONS, &max_generations));
    if (call->options[OPTION_MAX_GENERATIONS] && max_generations == 0)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT, "--max-generations: expected 1 or more");
    TRY(pattern_load(call, operand(call, 0), &limits, &pattern));
    moore_status status =
        moore_identify(pattern, max_generations, &limits, &identity, &call->error);
    moore_pattern_free(pattern);
    TRY(status);
    progress_erase();
    (call->options[OPTION_JSON] ? print_json : print_words)(&call->output, identity);
    call->verdict = identity->kind == MOORE_KIND_UNKNOWN ? EXIT_UNDECIDED : EXIT_DONE;
    moore_identity_free(identity);
    return MOORE_OK;
}

const struct command identify_command = {
    .name = "identify",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "say what a pattern is, or becomes",
    .description =
        "Says whether a pattern is a still life, an oscillator or a spaceship, or else\n"
        "whether it dies, settles or grows for ever. Each of these is proved. Without a\n"
        "proof the answer is 'unknown', and the exit code 3. It gives up after some\n"
        "seconds' work, unless --max-generations says how far to go.\n",
    .examples = "  moore identify r-pentomino\n"
                "  moore identify xq4_6frc --json\n"
                "  moore identify soup.rle --max-generations 1e6\n",
    .options = (const enum option_id[]){OPTION_MAX_GENERATIONS, OPTION_RULE, OPTION_THREADS,
                                        OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
    .undecided_json = "{\"type\":\"unknown\",\"reason\":",
};
