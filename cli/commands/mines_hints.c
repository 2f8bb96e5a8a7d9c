/* moore mines hints */
#include "input.h"
#include "json.h"

#include <inttypes.h>

/* In the order of --dialect's choices. */
static const moore_dialect dialects[] = {MOORE_DIALECT_JUDGE, MOORE_DIALECT_UVA,
                                         MOORE_DIALECT_EXERCISM, MOORE_DIALECT_COORDINATES};

static moore_status print_json(struct call *call, const moore_minefields *fields) {
    struct output *output = &call->output;
    size_t choice = 0;
    while (dialects[choice] != moore_minefields_dialect(fields))
        choice++;
    output_printf(output, "{\"dialect\":\"%s\",\"fields\":[",
                  option_table[OPTION_DIALECT].choices[choice]);
    for (size_t i = 0; i < moore_minefields_count(fields); i++) {
        const moore_field *field = moore_minefields_at(fields, i);
        output_printf(output, "%s{\"width\":%zu,\"height\":%zu,\"mines\":%" PRIu64 ",\"hints\":",
                      i ? "," : "", moore_field_width(field), moore_field_height(field),
                      moore_field_population(field));
        struct json_lines lines;
        TRY(moore_field_write_hints(field, json_lines_open(&lines, output), &call->error));
        json_lines_close(&lines);
        output_printf(output, "}");
    }
    output_printf(output, "]}\n");
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    size_t choice = 0;
    struct input input;
    TRY(option_choice(call, OPTION_DIALECT, &choice));
    TRY(input_open(call, operand(call, 0), &input));
    moore_dialect dialect = call->options[OPTION_DIALECT] ? dialects[choice] : MOORE_DIALECT_DETECT;
    moore_minefields *fields = NULL;
    moore_status status =
        moore_minefields_read(input_source(&input), dialect, &fields, &call->error);
    status = input_close(call, &input, status);
    if (status == MOORE_OK)
        status =
            call->options[OPTION_JSON]
                ? print_json(call, fields)
                : moore_minefields_write_hints(fields, output_sink(&call->output), &call->error);
    moore_minefields_free(fields);
    return status;
}

const struct command mines_hints_command = {
    .name = "mines hints",
    .alias = "mines",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "compute Minesweeper hints",
    .description = "Replaces each safe cell of a minefield with the number of mines next to it.\n"
                   "The answer is written in the dialect of the input:\n"
                   "  judge        rows and columns, then rows of * for a mine and . for none\n"
                   "  uva          several such fields, closed by 0 0\n"
                   "  exercism     no header, and rows of * and spaces\n"
                   "  coordinates  rows, columns and mines, then each mine's row and column\n",
    .examples = "  echo '2 3  *.. ..*' | moore mines\n"
                "  moore mines fields.txt --dialect uva -o hints.txt\n",
    .options = (const enum option_id[]){OPTION_DIALECT, OPTION_COUNT},
    .run = run,
};
