/* One libFuzzer program for all the parsers: moore-fuzz --target=NAME [OPTIONS] [INPUTS] */
#include "fuzz/fuzz.h"

static const struct target {
    const char *name;
    void (*run)(moore_span input);
    const char *start; /* put before an input that lacks it, which keeps the search in one format */
} targets[] = {
    {"field", fuzz_field, ""},
    {"minefields", fuzz_minefields, ""},
    {"validate", fuzz_validate, ""},
    {"output", fuzz_output, ""},
    {"position", fuzz_position, ""},
    {"mbf", fuzz_mbf, ""},
    {"tatham", fuzz_tatham, ""},
    {"pattern", fuzz_pattern, ""},
    {"rle", fuzz_pattern, "x = "},
    {"plaintext", fuzz_pattern, "!"},
    {"life105", fuzz_pattern, "#Life 1.05\n"},
    {"life106", fuzz_pattern, "#Life 1.06\n"},
    {"macrocell", fuzz_pattern, "[M2]"},
    {"apgcode", fuzz_pattern, "x"},
    {"mcell", fuzz_pattern, "#MCell 4.20\n"},
    {"rule", fuzz_rule, ""},
    {"table", fuzz_rule_file, "@TABLE\n"},
    {"tree", fuzz_rule_file, "@TREE\n"},
    {"count", fuzz_count, ""},
    {"puzzle", fuzz_puzzle, ""},
    {"checkpoint", fuzz_checkpoint, "moore checkpoint "},
    {"manifest", fuzz_manifest, ""},
    {"drat", fuzz_drat, ""},
};

static const struct target *chosen;

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* libFuzzer leaves alone the options that start with two dashes. */
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char option[] = "--target=";
    const char *first = *count > 1 ? (*arguments)[1] : "";
    for (size_t i = 0; i < LENGTH(targets) && strncmp(first, option, strlen(option)) == 0; i++)
        if (strcmp(first + strlen(option), targets[i].name) == 0)
            chosen = &targets[i];
    if (chosen)
        return 0;
    fprintf(stderr, "The first argument is %sNAME, with one of these:\n", option);
    for (size_t i = 0; i < LENGTH(targets); i++)
        printf("%s\n", targets[i].name);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    moore_span input = {bytes, size};
    span_take(&input, chosen->start);

    /* A block of just this size lets the sanitizer see a read past its end. */
    size_t start_size = strlen(chosen->start);
    char *whole = malloc(start_size + input.size);
    EXPECT(whole);
    memcpy(mempcpy(whole, chosen->start, start_size), input.bytes, input.size);
    chosen->run((moore_span){whole, start_size + input.size});
    free(whole);
    return 0;
}
