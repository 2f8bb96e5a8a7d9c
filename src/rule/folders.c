/* Finding a rule's file. This is the only place where the library opens a file by a user's name. */
#include "rule/file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __wasi__
static const bool has_files = false; /* in a web page */
#else
static const bool has_files = true;
#endif

struct search {
    const char *name;
    char file_name[LONGEST_RULE_NAME + sizeof ".rule"];
    char folders[200]; /* those that were tried, for the message */
    struct job *job;
    struct rule_file **file;
};

static moore_status read_stream(struct search *search, FILE *stream) {
    struct text text;
    moore_error *error = search->job->error;
    TRY(text_open(&text, moore_file_source(stream), error));
    return text_close(&text, rule_file_read(&text, search->name, NULL, search->job, search->file),
                      error);
}

static moore_status read_path(struct search *search, const char *path) {
    moore_error *error = search->job->error;
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return FAIL(error, MOORE_BAD_INPUT, "%.200s: %s", path, strerror(errno));
    moore_status status = read_stream(search, stream);
    fclose(stream);
    if (status == MOORE_OK)
        return MOORE_OK;
    rule_file_release(*search->file);
    *search->file = NULL;
    if (status_is_limit(status) || !error)
        return status_is_limit(status) ? status : MOORE_BAD_INPUT;
    char place[48] = "";
    if (error->line)
        snprintf(place, sizeof place, ":%" PRIu64 ":%" PRIu64, error->line, error->column);
    const char *shown = path + (strlen(path) > 150 ? strlen(path) - 150 : 0);
    return FAIL(error, MOORE_BAD_INPUT, "%s%s: %s", shown, place, error->message);
}

static moore_status try_folder(struct search *search, const char *folder, size_t size) {
    char path[PATH_MAX];
    struct stat file;
    if (*search->file || size == 0 || size >= sizeof path)
        return MOORE_OK;
    size_t used = strlen(search->folders);
    snprintf(search->folders + used, sizeof search->folders - used, "%s%.*s", used ? ", " : "",
             (int)size, folder);
    int length = snprintf(path, sizeof path, "%.*s/%s", (int)size, folder, search->file_name);
    bool is_there = (size_t)length < sizeof path && stat(path, &file) == 0 && S_ISREG(file.st_mode);
    return is_there ? read_path(search, path) : MOORE_OK;
}

static moore_status try_installed(struct search *search, const char *start, const char *end) {
    char folder[PATH_MAX];
    struct stat status;
    snprintf(folder, sizeof folder, "%s%s", start ? start : "", end);
    return start && stat(folder, &status) == 0 ? try_folder(search, folder, strlen(folder))
                                               : MOORE_OK;
}

static moore_status try_folders(struct search *search, const char *const *folders) {
    /* As in Golly, a slash becomes '_'. So no name leads out of a folder. */
    snprintf(search->file_name, sizeof search->file_name, "%.*s.rule", LONGEST_RULE_NAME,
             search->name);
    for (char *slash; (slash = strpbrk(search->file_name, "/\\")) != NULL;)
        *slash = '_';
    if (!has_files || strlen(search->name) > LONGEST_RULE_NAME)
        return MOORE_OK;
    for (; folders && *folders; folders++)
        TRY(try_folder(search, *folders, strlen(*folders)));
    for (const char *list = getenv("MOORE_RULES"); list && *list; list += *list == ':') {
        TRY(try_folder(search, list, strcspn(list, ":")));
        list += strcspn(list, ":");
    }
    TRY(try_installed(search, getenv("HOME"), "/.golly/Rules"));
    TRY(try_installed(search, "/usr/local", "/share/golly/Rules"));
    return try_installed(search, "/usr", "/share/golly/Rules");
}

moore_status rule_load(const char *text, const char *const *folders, struct job *job,
                       struct rule *rule) {
    struct rule_string string;
    struct rule_file *file = NULL;
    if (rule_parse(text, rule, NULL) == MOORE_OK)
        return MOORE_OK;
    TRY(rule_split(text, &string, job->error));
    struct search search = {string.name, .job = job, .file = &file};
    TRY(try_folders(&search, folders));
    if (file) {
        rule_set_function(rule, &file->function);
        return MOORE_OK;
    }
    const char *dot = strrchr(string.name, '.');
    if (dot && strcmp(dot, ".rule") == 0)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "'%.140s' is a file's name; expected the rule's, with no folder and no '.rule'",
                    string.name);
    if (rule_resembles_notation(string.name))
        return rule_parse(text, rule, job->error);
    return FAIL(job->error, MOORE_BAD_ARGUMENT,
                "unknown rule; expected one such as B3/S23, or its @RULE with the cells; there is "
                "no %s%s%s",
                search.file_name, *search.folders ? " in " : "", search.folders);
}
