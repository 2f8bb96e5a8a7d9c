#include "report/verdict.h"

#include "report/pattern.h"

#include <inttypes.h>

enum exit_code verdict_exit_code(moore_verdict verdict) {
    static const enum exit_code codes[] = {[MOORE_VERDICT_VALID] = EXIT_DONE,
                                           [MOORE_VERDICT_INVALID] = EXIT_NO,
                                           [MOORE_VERDICT_UNDECIDED] = EXIT_UNDECIDED};
    return codes[verdict];
}

void print_claim(struct output *output, const char *kind, uint64_t population,
                 uint64_t generations) {
    output_printf(output, "No %s of ", kind);
    if (population == MOORE_UNBOUNDED)
        output_printf(output, "any size");
    else
        output_printf(output, "up to %" PRIu64 " cell%s", population, plural(population));
    if (generations == MOORE_UNBOUNDED)
        output_printf(output, " meets the goal at any generation.\n");
    else
        output_printf(output, " meets the goal by generation %" PRIu64 ".\n", generations);
}

moore_status scene_check_name(struct call *call) {
    struct pattern_format format;
    if (pattern_format_of_file(call->options[OPTION_SCENE], &format) && format.is_apgcode)
        return REFUSE(call,
                      "--scene: an apgcode cannot hold a scene; expected a name such as scene.rle");
    return pattern_check_path(call, call->options[OPTION_SCENE]);
}

moore_status scene_write_and_free(moore_pattern *scene, struct output *output, moore_error *error) {
    struct pattern_format format;
    pattern_format_of_file(output->name, &format);
    moore_status status =
        moore_pattern_write(scene, format.format, output_uninterrupted_sink(output), NULL, error);
    if (moore_pattern_losses(scene, format.format))
        remark("this format loses the scene's rule or its position; rle and mc keep both");
    moore_pattern_free(scene);
    return status;
}
