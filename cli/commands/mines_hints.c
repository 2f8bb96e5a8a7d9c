/* moore mines hints */
#include "report/layouts.h"

static moore_status print_json(struct call *call, const moore_minefields *fields) {
    struct json json = call_begin_json(call);
    json_string(&json, "dialect", layouts_dialect_name(fields));
    json_array(&json, "fields");
    for (size_t i = 0; i < moore_minefields_count(fields); i++) {
        const moore_field *field = moore_minefields_at(fields, i);
        json_object(&json, NULL);
        json_count(&json, "width", moore_field_width(field));
        json_count(&json, "height", moore_field_height(field));
        json_count(&json, "mines", moore_field_population(field));
        json_array(&json, "hints");
        TRY(moore_field_write_hints(field, json_lines(&json, NULL), &call->error));
        json_end(&json);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_minefields *fields = NULL;
    TRY(layouts_read(call, &fields));
    moore_status status =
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
                   "  coordinates  rows, columns and mines, then each mine's row and column\n"
                   "MBF files and the game ids of Tatham's Mines are read too.\n",
    .examples = "  echo '2 3  *.. ..*' | moore mines\n"
                "  moore mines fields.txt --dialect uva -o hints.txt\n",
    .options = (const enum option_id[]){OPTION_DIALECT, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
};
