#include "support/pictures.h"

#include "support/test.h"

#include <stdlib.h>

moore_pattern *pattern_from_board(struct board board, const char *rule) {
    char *text = NULL;
    size_t size = 0;
    FILE *rle = open_memstream(&text, &size);
    fprintf(rle, "#CXRLE Pos=0,0\nx = %d, y = %d, rule = %s\n", board.width, board.height, rule);
    for (int y = 0; y < board.height; y++) {
        for (int x = 0; x < board.width; x++) {
            int state = *board_at(board, x, y);
            if (state > 24)
                fputc('p' + (state - 25) / 24, rle);
            fputc(state ? 'A' + (state - 1) % 24 : '.', rle);
        }
        fputs(y + 1 < board.height ? "$\n" : "!\n", rle);
    }
    fclose(rle);
    moore_pattern *pattern = NULL;
    moore_error error;
    moore_span span = {text, size};
    assert_ok(moore_pattern_read(moore_span_source(&span), NULL, NULL, &pattern, &error), &error);
    free(text);
    return pattern;
}
