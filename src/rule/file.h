/* Golly's .rule files, which docs/rules.md describes. A file never changes once it is read, and
 * the patterns that have its rule share it. */
#ifndef MOORE_RULE_FILE_H
#define MOORE_RULE_FILE_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/text.h"
#include "rule/function.h"

#include <stdatomic.h>

enum { LONGEST_RULE_NAME = 120 };

struct rule_file {
    struct rule_function function;
    atomic_size_t holders;
    char name[LONGEST_RULE_NAME + 1];
    uint32_t colours[MOST_STATES];
    struct buffer text; /* as it was read, but without control characters; a NUL follows */
    bool is_embedded;   /* in the text of a pattern */

    /* The function's inputs are these places of a block, in this order. */
    const uint8_t *inputs;
    unsigned input_count;

    struct budget budget;
    ARRAY(uint64_t) matches; /* see table.c for these two */
    ARRAY(uint8_t) outputs;
    ARRAY(uint32_t) nodes; /* see tree.c */
};

/* Whether "@RULE" and this name come next. A `name` of NULL stands for any. */
bool rule_file_follows(struct text *text, const char *name);

/* Reads a rule, which is called `name`, or if that is NULL, what its first line says. Once its
 * function has begun, it ends where `is_end`, unless that is NULL. The caller then holds the file.
 */
moore_status rule_file_read(struct text *text, const char *name, bool (*is_end)(struct text *text),
                            struct job *job, struct rule_file **file);

/* Like rule_parse, but any other NAME is read from NAME.rule, in the first folder that has it: of
 * `folders`, which end with NULL or are NULL, then of MOORE_RULES, and then an installed Golly's.
 * The caller then holds the rule's file. If none has it, the message lists them. */
moore_status rule_load(const char *text, const char *const *folders, struct job *job,
                       struct rule *rule);

/* The last release frees a file. Both take NULL. */
void rule_file_hold(struct rule_file *file);
void rule_file_release(struct rule_file *file);

static inline struct rule_file *rule_file_of(const struct rule *rule) {
    return rule->function ? rule->function->file : NULL;
}

/* The rest is for the readers of the sections. */

enum { LONGEST_RULE_LINE = 1 << 14 };

struct rule_reader {
    struct text *text;
    bool (*is_end)(struct text *text);
    struct job *job;
    moore_error *error;
    struct rule_file *file;

    bool has_function;  /* or the start of one */
    struct place place; /* of the line */
    char *next;         /* within it */
    char line[LONGEST_RULE_LINE + 1];
};

/* Takes the next line that has more than a comment. It is left empty where the section ends. */
moore_status rule_reader_take_line(struct rule_reader *reader);

/* Passes any `separators`, and then gives the word up to the next of them, which may be empty. */
moore_span rule_reader_take_word(struct rule_reader *reader, const char *separators);

/* Fails at a word of the line, and quotes it. */
moore_status rule_reader_refuse(const struct rule_reader *reader, moore_span word,
                                const char *expected);

/* Gives the number that a word is, or fails unless it is one from `least` to `most`. */
moore_status rule_reader_number(const struct rule_reader *reader, moore_span word, const char *what,
                                unsigned least, unsigned most, unsigned *number);

/* Whether a word is `name`, in either case. */
bool rule_word_is(moore_span word, const char *name);

/* ARRAY_RESERVE, for the arrays of the file. */
#define RULE_RESERVE(reader, array, needed)                                                        \
    array_reserve(&(array).at, &(array).capacity, needed, sizeof *(array).at,                      \
                  &(reader)->file->budget, (reader)->error)

/* Each sets the function's states, `next` and symmetries, and the inputs. */
moore_status rule_table_read(struct rule_reader *reader);
moore_status rule_tree_read(struct rule_reader *reader);

#endif
