/* What 'moore judge' reads: an input strictly, and a solution's output. */
#include "fuzz/fuzz.h"

/* Whatever is valid is just what moore would write. */
void fuzz_validate(moore_span input) {
    moore_error error;
    moore_test *test = NULL;
    moore_span unread = input, again = input;
    if (!succeeded(moore_test_validate(NULL, moore_span_source(&unread), &error), &error))
        return;
    EXPECT(moore_test_read(MOORE_TASK_LIFE, moore_span_source(&again), NULL, &test, NULL) ==
           MOORE_OK);
    const char *written = moore_test_input(test);
    EXPECT(span_equals(input, (moore_span){written, strlen(written)}));
    moore_test_free(test);
}

void fuzz_output(moore_span input) {
    moore_test *test = NULL;
    moore_comparison comparison = MOORE_COMPARISON_INIT;
    moore_span field = BYTES("2 3 1 XXX X.."), unread = input;
    EXPECT(moore_test_read(MOORE_TASK_LIFE, moore_span_source(&field), NULL, &test, NULL) ==
           MOORE_OK);
    EXPECT(moore_test_compare(test, moore_span_source(&unread), NULL, &comparison, NULL) ==
           MOORE_OK);
    EXPECT((comparison.grade == MOORE_ACCEPTED) ==
           span_equals(input, (moore_span)BYTES("XX.\nX..\n")));
    EXPECT(is_printable(comparison.reason) && comparison.row <= 3 && comparison.column <= 4);
    moore_test_free(test);
}
