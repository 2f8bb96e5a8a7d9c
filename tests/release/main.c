/* The guard pages, the tests of moore/base.h, and the list of all the tests. */
#include "program.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

bool is_size_set;
moore_limits *limits;
moore_error *error;
char output[1 << 16];
size_t output_size;

enum { ARENA_SIZE = 1 << 24 };
static char *arena; /* inaccessible, but for the pages that `guarded` has given out */
static size_t arena_used;

void *guarded(const void *bytes, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), length = (size + page - 1) / page * page;
    char *start = arena + arena_used;
    arena_used += length + page;
    assert_true(arena_used <= ARENA_SIZE);
    assert_int_equal(mprotect(start, length, PROT_READ | PROT_WRITE), 0);
    return memcpy(start + length - size, bytes, size);
}

static int set_up(void **state) {
    (void)state;
    arena = mmap(NULL, ARENA_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(arena != MAP_FAILED);
    arena_used = 0;
    limits = OPTIONS(moore_limits, .threads = 2, .timeout = 600, .max_memory = 1 << 30);
    error = GUARDED(moore_error, .status = MOORE_OK);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    return munmap(arena, ARENA_SIZE);
}

moore_source text_source(const char *text) {
    return moore_span_source(GUARDED(moore_span, text, strlen(text)));
}

static bool append(void *context, const void *bytes, size_t size) {
    assert_ptr_equal(context, output);
    assert_true(size < sizeof output - output_size);
    memcpy(output + output_size, bytes, size);
    output_size += size;
    output[output_size] = '\0';
    return true;
}

moore_sink output_sink(void) {
    output[output_size = 0] = '\0';
    return (moore_sink){append, output};
}

static void test_base(void **state) {
    (void)state;
    assert_non_null(
        dlopen("libmoore.so.0", RTLD_NOW | RTLD_NOLOAD)); /* old programs' name for it */
    assert_non_null(strchr(moore_version(), '.'));
    const char *kernel = "";
    OK(moore_kernel_name(&kernel, error));
    assert_true(strlen(kernel) > 0);
    uint64_t count = 0;
    OK(moore_parse_count("2^20", &count, error));
    assert_int_equal(count, 1 << 20);
    OK(moore_check_count("2^3999", error));
    assert_int_not_equal(moore_check_count("many", error), MOORE_OK);

    moore_field *field;
    assert_int_equal(moore_field_read(text_source("1 3 1\n.%.\n"), &field, &count, error),
                     MOORE_BAD_INPUT);
    assert_int_equal(error->status, MOORE_BAD_INPUT);
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 2);
    assert_non_null(strchr(error->message, '%'));
}

static void test_streams(void **state) {
    (void)state;
    FILE *file = tmpfile();
    moore_gzip *gzip;
    OK(moore_gzip_new(moore_file_sink(file), &gzip, error));
    moore_sink sink = moore_gzip_sink(gzip);
    assert_true(sink.write(sink.context, "3o!\n", 4));
    OK(moore_gzip_finish(gzip, error));
    moore_gzip_free(gzip);

    rewind(file);
    assert_int_equal(fgetc(file), 0x1f);
    rewind(file);
    moore_pattern *pattern;
    OK(moore_pattern_read(moore_file_source(file), NULL, limits, &pattern, error));
    OK(moore_pattern_write(pattern, MOORE_FORMAT_GRID, output_sink(), limits, error));
    assert_string_equal(output, "XXX\n");
    moore_pattern_free(pattern);
    assert_int_equal(fclose(file), 0);
}

static void test_initialisers(void **state) {
    (void)state;
    moore_limits defaults = MOORE_LIMITS_INIT;
    moore_deal_options deal = MOORE_DEAL_OPTIONS_INIT;
    moore_solve_options solve = MOORE_SOLVE_OPTIONS_INIT;
    moore_soup_options soup = MOORE_SOUP_OPTIONS_INIT;
    assert_true(defaults.size == sizeof defaults && !defaults.threads);
    assert_true(deal.size == sizeof deal && deal.rules == MOORE_RULES_CLASSIC);
    assert_true(solve.size == sizeof solve && solve.max_population == MOORE_UNBOUNDED);
    assert_true(soup.size == sizeof soup && !soup.symmetry);
}

#define TEST(name) cmocka_unit_test_setup_teardown(test_##name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(base), TEST(streams),    TEST(initialisers), TEST(fields),       TEST(patterns),
        TEST(runs), TEST(identities), TEST(pictures),     TEST(hints),        TEST(games),
        TEST(odds), TEST(puzzles),    TEST(searches),     TEST(certificates), TEST(soups),
    };
    is_size_set = true;
    int failures = cmocka_run_group_tests_name("with size set", tests, NULL, NULL);
    is_size_set = false;
    print_message("Again, with size left 0 in the options:\n");
    return failures + cmocka_run_group_tests_name("with size left 0", tests, NULL, NULL);
}
