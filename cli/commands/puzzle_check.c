/* moore puzzle check */
#include "io/certificate.h"
#include "io/load.h"
#include "report/verdict.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void print_json_claim(struct json *json, moore_claim claim) {
    json_count_if(json, "max_population", claim.max_population != MOORE_UNBOUNDED,
                  claim.max_population);
    json_count(json, "max_generations", claim.max_generations);
}

static void print_json(struct call *call, const moore_audit *result) {
    size_t count = result->claim_count;
    struct placed_message reason = failure_with_place(&result->reason, result->file);
    struct json json = call_begin_json(call);
    json_string(&json, "status", moore_verdict_name(result->verdict));
    print_json_claim(&json, count ? result->claims[count - 1] : (moore_claim){MOORE_UNBOUNDED, 0});
    json_array(&json, "claims");
    for (size_t i = 0; i < count; i++) {
        json_object(&json, NULL);
        print_json_claim(&json, result->claims[i]);
        json_end(&json);
    }
    json_end(&json);
    json_string(&json, "reason", result->verdict == MOORE_VERDICT_VALID ? NULL : reason.text);
    json_end(&json);
}

static void print_words(struct call *call, const moore_audit *result) {
    struct output *output = &call->output;
    if (result->verdict == MOORE_VERDICT_VALID)
        output_printf(output, "The certificate is valid%s.\n",
                      result->claim_count ? ""
                                          : ", but claims nothing: it rules out no generation");
    else
        output_printf(output, "The certificate is %s: %s.\n", moore_verdict_name(result->verdict),
                      failure_with_place(&result->reason, result->file).text);
    if (result->verdict == MOORE_VERDICT_UNDECIDED && result->claim_count)
        output_printf(output, "This much was checked:\n");
    for (size_t i = 0; i < result->claim_count; i++)
        print_claim(output, "answer", result->claims[i].max_population,
                    result->claims[i].max_generations);
}

static moore_status run(struct call *call) {
    moore_puzzle *puzzle = NULL;
    moore_audit *result = NULL;
    struct certificate_reader reader = {.folder = call->operands[1]};
    if (!*reader.folder)
        return REFUSE(call, "the name of the folder is empty");
    if (access(reader.folder, F_OK) != 0)
        return FAIL(&call->error, MOORE_IO_FAILED,
                    "cannot open the certificate's folder %.200s: %s", reader.folder,
                    strerror(errno));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = moore_puzzle_check(puzzle, certificate_source(&reader), &call->limits,
                                             &result, &call->error);
    moore_puzzle_free(puzzle);
    TRY(certificate_reader_close(call, &reader, status));
    (call->options[OPTION_JSON] ? print_json : print_words)(call, result);
    call_add_verdict(call, verdict_exit_code(result->verdict));
    moore_audit_free(result);
    return MOORE_OK;
}

const struct command puzzle_check_command = {
    .name = "puzzle check",
    .operands = "PUZZLE DIR",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "check a proof that a puzzle has no answer",
    .description =
        "Checks what 'puzzle solve --certificate DIR' wrote, and prints the claim that it\n"
        "proves. It rebuilds each formula from the puzzle, and uses no SAT solver.\n"
        "It exits with 0 if the certificate is valid, 1 if not, and 3 at a limit.\n",
    .examples = "  moore puzzle solve tnb --method sat --max-generations 30 --certificate proof\n"
                "  moore puzzle check tnb proof\n",
    .options = (const enum option_id[]){OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY,
                                        OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "reason"},
};
