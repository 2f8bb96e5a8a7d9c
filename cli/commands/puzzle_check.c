/* moore puzzle check */
#include "io/certificate.h"
#include "io/puzzle.h"
#include "report/json.h"
#include "report/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *status;
    enum exit_code code;
} verdicts[] = {[MOORE_VERDICT_VALID] = {"valid", EXIT_DONE},
                [MOORE_VERDICT_INVALID] = {"invalid", EXIT_NO},
                [MOORE_VERDICT_UNDECIDED] = {"undecided", EXIT_UNDECIDED}};

struct reason {
    char text[512];
};

static struct reason reason_of(const moore_audit *audit) {
    struct reason reason;
    char place[48] = "";
    if (audit->reason.line)
        snprintf(place, sizeof place, ":%" PRIu64 ":%" PRIu64, audit->reason.line,
                 audit->reason.column);
    snprintf(reason.text, sizeof reason.text, "%s%s%s%s", audit->file ? audit->file : "", place,
             audit->file ? ": " : "", audit->reason.message);
    return reason;
}

static void print_json_claim(struct output *output, moore_claim claim) {
    if (claim.max_population == MOORE_UNBOUNDED)
        output_printf(output, "\"max_population\":null");
    else
        output_printf(output, "\"max_population\":%" PRIu64, claim.max_population);
    output_printf(output, ",\"max_generations\":%" PRIu64, claim.max_generations);
}

static void print_json(struct output *output, const moore_audit *audit) {
    size_t count = audit->claim_count;
    output_printf(output, "{\"status\":\"%s\",", verdicts[audit->verdict].status);
    print_json_claim(output, count ? audit->claims[count - 1] : (moore_claim){MOORE_UNBOUNDED, 0});
    output_printf(output, ",\"claims\":[");
    for (size_t i = 0; i < count; i++) {
        output_printf(output, i ? ",{" : "{");
        print_json_claim(output, audit->claims[i]);
        output_printf(output, "}");
    }
    output_printf(output, "],\"reason\":");
    if (audit->verdict == MOORE_VERDICT_VALID)
        output_printf(output, "null");
    else
        json_string(output, reason_of(audit).text);
    output_printf(output, "}\n");
}

static void print_words(struct output *output, const moore_audit *audit) {
    if (audit->verdict == MOORE_VERDICT_VALID)
        output_printf(output, "The certificate is valid%s.\n",
                      audit->claim_count ? "" : ", but claims nothing: it rules out no generation");
    else
        output_printf(output, "The certificate is %s: %s.\n", verdicts[audit->verdict].status,
                      reason_of(audit).text);
    if (audit->verdict == MOORE_VERDICT_UNDECIDED && audit->claim_count)
        output_printf(output, "This much was checked:\n");
    for (size_t i = 0; i < audit->claim_count; i++)
        print_claim(output, "answer", audit->claims[i].max_population,
                    audit->claims[i].max_generations);
}

static moore_status run(struct call *call) {
    moore_limits limits;
    moore_puzzle *puzzle = NULL;
    moore_audit *audit = NULL;
    struct folder folder = {.path = call->operands[1]};
    if (!*folder.path)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT, "the name of the folder is empty");
    TRY(option_limits(call, &limits));
    if (access(folder.path, F_OK) != 0)
        return FAIL(&call->error, MOORE_IO_FAILED,
                    "cannot open the certificate's folder %.200s: %s", folder.path,
                    strerror(errno));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status =
        moore_puzzle_check(puzzle, folder_source(&folder), &limits, &audit, &call->error);
    moore_puzzle_free(puzzle);
    TRY(folder_close(&folder, status, &call->error));
    progress_erase();
    (call->options[OPTION_JSON] ? print_json : print_words)(&call->output, audit);
    call->verdict = verdicts[audit->verdict].code;
    moore_audit_free(audit);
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
        "It exits with 0 if the certificate is valid, 1 if not, and 3 if a limit came first.\n",
    .examples = "  moore puzzle solve tnb --method sat --max-generations 30 --certificate proof\n"
                "  moore puzzle check tnb proof\n",
    .options =
        (const enum option_id[]){OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
    .undecided_json = "{\"status\":\"undecided\",\"reason\":",
};
