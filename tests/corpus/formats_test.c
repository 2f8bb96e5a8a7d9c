/* The LifeWiki collection, from $MOORE_CORPUS: each file has its population, and all the files of
 * one pattern have the same cells. */
#include "format/patterns.h"

#include <unistd.h>
#include <zlib.h>

enum { MOST_FILES = 4000, TAR_BLOCK = 512, TAR_SIZE_AT = 124, SKIPPED = 77 };

struct entry {
    char name[100], population[24];
    char *cells; /* once the file has been read */
};

static struct entry entries[MOST_FILES];
static size_t entry_count;
static char table_path[4096], archive_path[4096];

static void read_table(void) {
    FILE *table = fopen(table_path, "r");
    assert_non_null(table);
    char line[256];
    assert_non_null(fgets(line, sizeof line, table));
    for (; entry_count < MOST_FILES && fgets(line, sizeof line, table); entry_count++) {
        struct entry *entry = &entries[entry_count];
        assert_int_equal(sscanf(line, "%99s %23s", entry->name, entry->population), 2);
    }
    fclose(table);
}

static size_t stem_size(const char *name) {
    const char *dot = strrchr(name, '.');
    return (size_t)(dot - name) - (strcmp(dot, ".lif") == 0 ? strlen("_105") : 0);
}

static void check_file(const char *name, const char *text) {
    struct entry *entry = entries;
    while (strcmp(entry->name, name) != 0)
        assert_true(++entry < entries + entry_count);
    moore_pattern *pattern = pattern_from(text, NULL);
    if (strcmp(summary_of(pattern).population, entry->population) != 0 ||
        moore_pattern_note(pattern, MOORE_NOTE_WARNING))
        fail_msg("%s is misread", name);

    /* Life 1.06 in, RLE out: the cells alone, from their corner. */
    char *list = written(pattern, MOORE_FORMAT_LIFE106);
    moore_pattern *bare = pattern_from(list, NULL);
    char *rle = written(bare, MOORE_FORMAT_RLE);
    const char *cells = strstr(rle, "x = ");
    size_t size = stem_size(name);
    for (const struct entry *other = entries; other < entries + entry_count; other++)
        if (other->cells && strncmp(other->name, name, size) == 0 &&
            stem_size(other->name) == size && strcmp(other->cells, cells) != 0)
            fail_msg("%s differs from %s", name, other->name);
    entry->cells = strdup(cells);
    free(rle);
    free(list);
    moore_pattern_free(bare);
    moore_pattern_free(pattern);
}

TEST(every_file_is_read_right) {
    read_table();
    gzFile archive = gzopen(archive_path, "rb");
    assert_non_null(archive);
    size_t count = 0;
    for (char header[TAR_BLOCK]; gzread(archive, header, TAR_BLOCK) == TAR_BLOCK && *header;
         count++) {
        size_t size = round_up(strtoul(header + TAR_SIZE_AT, NULL, 8), TAR_BLOCK);
        char *text = calloc(size + 1, 1);
        assert_int_equal(gzread(archive, text, (unsigned)size), size);
        check_file(header, text);
        free(text);
    }
    gzclose(archive);
    assert_true(count > 3000 && count == entry_count);
}

int main(void) {
    const char *corpus = getenv("MOORE_CORPUS");
    snprintf(table_path, sizeof table_path, "%s/lifewiki-2014.tsv", corpus ? corpus : "");
    snprintf(archive_path, sizeof archive_path, "%s/lifewiki-2014.tar.gz", corpus ? corpus : "");
    if (access(archive_path, R_OK) != 0) {
        puts("skipped: MOORE_CORPUS does not hold the collection");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_is_read_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
