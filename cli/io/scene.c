#include "io/scene.h"

#include "io/pattern.h"
#include "io/puzzle.h"
#include "io/subject.h"
#include "report/progress.h"

#include <string.h>

static moore_status check_options(struct call *call) {
    const char *answer = call->options[OPTION_ANSWER], *subject = operand(call, 0);
    if (call->options[OPTION_GENERATIONS] &&
        moore_check_count(call->options[OPTION_GENERATIONS], &call->error) != MOORE_OK)
        return option_blame(call, OPTION_GENERATIONS);
    if (call->options[OPTION_AT] && !answer)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--at places an answer; expected --answer FILE with it");
    if (answer && strcmp(answer, "-") == 0 && (!subject || strcmp(subject, "-") == 0))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "the puzzle and the answer cannot both come from standard input");
    return MOORE_OK;
}

static moore_status place_answer(struct call *call, bool needs_verdict, const moore_limits *limits,
                                 struct scene *scene) {
    moore_verify_options options = {.size = sizeof options, .max_generations = !needs_verdict};
    moore_pattern *answer = NULL;
    TRY(puzzle_read_place(call, &options));
    TRY(answer_load(call, call->options[OPTION_ANSWER], limits, &answer));
    moore_status status =
        moore_puzzle_verify(scene->puzzle, answer, &options, limits, &scene->ruling, &call->error);
    if (status == MOORE_OK)
        status = moore_puzzle_scene(scene->puzzle, answer, &options, limits, &scene->pattern,
                                    &call->error);
    moore_pattern_free(answer);
    TRY(status);
    progress_erase();
    if (scene->ruling->warning)
        remark("%s", scene->ruling->warning);
    return MOORE_OK;
}

moore_status scene_load(struct call *call, bool needs_verdict, const moore_limits *limits,
                        struct scene *scene) {
    *scene = (struct scene){0};
    TRY(check_options(call));
    struct subject subject;
    moore_status status = subject_load(call, operand(call, 0), limits, &subject);
    *scene = (struct scene){subject.pattern, subject.puzzle, NULL};
    TRY(status);
    if (call->options[OPTION_ANSWER] && !scene->puzzle)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--answer cannot go with a pattern; expected a puzzle, such as tnb");
    if (call->options[OPTION_ANSWER])
        TRY(place_answer(call, needs_verdict, limits, scene));
    else if (scene->puzzle)
        TRY(moore_puzzle_cells(scene->puzzle, MOORE_PART_ALIVE, &scene->pattern, &call->error));
    if (!call->options[OPTION_GENERATIONS])
        return MOORE_OK;
    return moore_pattern_advance(scene->pattern, call->options[OPTION_GENERATIONS], NULL, limits,
                                 NULL, &call->error);
}

void scene_free(struct scene *scene) {
    moore_ruling_free(scene->ruling);
    subject_free(&(struct subject){scene->pattern, scene->puzzle});
}

uint64_t scene_goal(const struct scene *scene) {
    bool is_valid = scene->ruling && scene->ruling->verdict == MOORE_VERDICT_VALID;
    return is_valid ? scene->ruling->generation : 0;
}
