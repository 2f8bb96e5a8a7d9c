#include "io/scene.h"

#include "io/load.h"

static moore_status check_options(struct call *call) {
    TRY(option_check_large_count(call, OPTION_GENERATIONS));
    if (call->options[OPTION_AT] && !call->options[OPTION_ANSWER])
        return REFUSE(call, "--at places an answer; expected --answer FILE with it");
    return MOORE_OK;
}

static moore_status place_answer(struct call *call, bool needs_verdict, struct scene *scene) {
    moore_verify_options options = {.size = sizeof options, .max_generations = !needs_verdict};
    moore_pattern *answer = NULL;
    TRY(option_place(call, &options));
    TRY(answer_load(call, call->options[OPTION_ANSWER], &answer));
    moore_status status = moore_puzzle_verify(scene->puzzle, answer, &options, &call->limits,
                                              &scene->ruling, &call->error);
    if (status == MOORE_OK)
        status = moore_puzzle_scene(scene->puzzle, answer, &options, &call->limits, &scene->pattern,
                                    &call->error);
    moore_pattern_free(answer);
    TRY(status);

    if (scene->ruling->warning)
        remark("%s", scene->ruling->warning);
    return MOORE_OK;
}

moore_status scene_load(struct call *call, bool needs_verdict, struct scene *scene) {
    *scene = (struct scene){0};
    TRY(check_options(call));
    TRY(pattern_or_puzzle_load(call, operand(call, 0), &scene->pattern, &scene->puzzle));
    if (call->options[OPTION_ANSWER] && !scene->puzzle)
        return REFUSE(call, "--answer cannot go with a pattern; expected a puzzle, such as tnb");
    if (call->options[OPTION_ANSWER])
        TRY(place_answer(call, needs_verdict, scene));
    else if (scene->puzzle)
        TRY(moore_puzzle_cells(scene->puzzle, MOORE_PART_ALIVE, &scene->pattern, &call->error));
    pattern_remark_on_marks(scene->pattern);
    if (!call->options[OPTION_GENERATIONS])
        return MOORE_OK;
    return moore_pattern_advance(scene->pattern, call->options[OPTION_GENERATIONS], NULL,
                                 &call->limits, NULL, &call->error);
}

void scene_free(struct scene *scene) {
    moore_ruling_free(scene->ruling);
    moore_pattern_free(scene->pattern);
    moore_puzzle_free(scene->puzzle);
}

uint64_t scene_goal(const struct scene *scene) {
    bool is_valid = scene->ruling && scene->ruling->verdict == MOORE_VERDICT_VALID;
    return is_valid ? scene->ruling->generation : 0;
}
