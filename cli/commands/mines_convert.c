/* moore mines convert */
#include "options/deal.h"
#include "report/layouts.h"

static moore_status print_all(struct call *call, const moore_minefields *fields,
                              struct layouts *layouts) {
    for (size_t i = 0; i < moore_minefields_count(fields); i++) {
        moore_click first;
        bool has_first = false;
        TRY(first_click_read(call, fields, i, &has_first, &first));
        TRY(layouts_print(layouts, moore_minefields_at(fields, i), has_first ? &first : NULL));
    }
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_minefields *fields = NULL;
    struct layouts layouts;
    TRY(layouts_read(call, &fields));
    moore_status status = layouts_open(call, moore_minefields_count(fields), NULL, true, &layouts);
    if (status == MOORE_OK)
        status = layouts_close(&layouts, print_all(call, fields, &layouts));
    moore_minefields_free(fields);
    return status;
}

const struct command mines_convert_command = {
    .name = "mines convert",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "rewrite minefields, and report their 3BV",
    .description =
        "Reads minefields in any form that 'moore mines' takes, MBF and the game ids of\n"
        "Simon Tatham's Mines among them, and writes them in another. Their 3BV, the\n"
        "fewest clicks that clear a field, is named on standard error. Only a game id\n"
        "keeps a first click.\n",
    .examples = "  echo 5x5:3,4,mfa2f220 | moore mines convert\n"
                "  moore mines convert board.mbf --to tatham --first 0,0\n"
                "  moore mines convert fields.txt --json\n",
    .options = (const enum option_id[]){OPTION_DIALECT, OPTION_LAYOUT_TO, OPTION_FIRST_CLICK,
                                        OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .rewrites_input = true,
};
