/* Puzzle files: what checkpoints keep of one reads back as the same puzzle. */
#include "fuzz/fuzz.h"
#include "puzzle/proof/manifest.h"
#include "puzzle/write.h"

static moore_status describe_puzzle(moore_source source, struct buffer *text, moore_error *error) {
    moore_puzzle *puzzle = NULL, *copy = NULL;
    moore_status status = moore_puzzle_read(source, &puzzle, error);
    if (puzzle) {
        puzzle_write(puzzle, text);
        moore_span span = buffer_span(text);
        EXPECT(moore_puzzle_read(moore_span_source(&span), &copy, NULL) == MOORE_OK);
        EXPECT(puzzle_checksum(puzzle) == puzzle_checksum(copy));
    }
    moore_puzzle_free(puzzle);
    moore_puzzle_free(copy);
    return status;
}

void fuzz_puzzle(moore_span input) {
    expect_same_however_cut(input, describe_puzzle);
}
