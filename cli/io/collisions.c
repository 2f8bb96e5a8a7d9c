#include "io/collisions.h"

#include "io/certificate.h"
#include "io/load.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

static const enum option_id outputs[] = {OPTION_OUTPUT, OPTION_SCENE,      OPTION_LIST_OPEN,
                                         OPTION_SAVE,   OPTION_CHECKPOINT, OPTION_CERTIFICATE};

/* A file, known by its inode if it exists, and in any case by its name in a folder. */
struct file {
    const char *name;
    const char *option; /* that names it; NULL for an operand */
    struct path path;
    bool exists, has_folder;
    struct stat inode, folder;
};

static void find_file(struct file *file, const char *name, const char *option) {
    *file = (struct file){.name = name, .option = option};
    if (path_is_standard(name)) {
        file->name = "<stdin>";
        file->exists = fstat(STDIN_FILENO, &file->inode) == 0;
        return;
    }
    file->exists = stat(name, &file->inode) == 0;
    if (!path_resolve(&file->path, name))
        return;
    for (size_t size = strlen(file->path.text); size > 1 && file->path.text[size - 1] == '/';)
        file->path.text[--size] = '\0';
    file->has_folder = stat(path_folder(&file->path).text, &file->folder) == 0;
}

/* Whether `file` is one of those that a certificate in `folder` has, or may get. */
static bool is_in_certificate(const struct file *file, const struct file *folder) {
    if (!folder->exists || !S_ISDIR(folder->inode.st_mode))
        return false;
    bool is_in = file->has_folder && is_same_file(&file->folder, &folder->inode) &&
                 certificate_uses_name(path_last_part(&file->path));
    DIR *list = file->exists ? opendir(folder->name) : NULL;
    for (struct dirent *entry = NULL; list && !is_in && (entry = readdir(list));) {
        struct stat member;
        is_in = certificate_uses_name(entry->d_name) &&
                fstatat(dirfd(list), entry->d_name, &member, 0) == 0 &&
                is_same_file(&member, &file->inode);
    }
    if (list)
        closedir(list);
    return is_in;
}

/* Devices and pipes hold nothing that could be lost. */
static bool collide(const struct file *a, const struct file *b) {
    if (is_in_certificate(a, b) || is_in_certificate(b, a))
        return true;
    if (a->exists || b->exists)
        return a->exists && b->exists && is_same_file(&a->inode, &b->inode) &&
               S_ISREG(a->inode.st_mode);
    return a->has_folder && b->has_folder && is_same_file(&a->folder, &b->folder) &&
           strcmp(path_last_part(&a->path), path_last_part(&b->path)) == 0;
}

static moore_status check_pair(struct call *call, const struct file *output, const char *name,
                               const char *option) {
    struct file other;
    find_file(&other, name, option);
    if ((!option && !other.exists) || !collide(output, &other))
        return MOORE_OK;
    return REFUSE(call, "--%s %.100s would overwrite %s%s %.100s; expected another file",
                  output->option, output->name, option ? "the file of --" : "the input",
                  option ? option : "", other.name);
}

/* An optional operand that is left out is standard input too. */
static size_t count_inputs(const struct call *call) {
    const struct command *command = call->command;
    if (command->most_operands != SIZE_MAX)
        return command->most_operands;
    return call->operand_count ? call->operand_count : 1;
}

static moore_status check_output(struct call *call, size_t index) {
    const char *const *options = call->options;
    struct file output;
    find_file(&output, options[outputs[index]], option_table[outputs[index]].name);
    for (size_t i = index + 1; i < LENGTH(outputs); i++)
        if (!path_is_standard(options[outputs[i]]))
            TRY(check_pair(call, &output, options[outputs[i]], option_table[outputs[i]].name));
    if (options[OPTION_ANSWER])
        TRY(check_pair(call, &output, options[OPTION_ANSWER], NULL));
    if (call->command->rewrites_input && !options[OPTION_JSON] && !options[OPTION_EVERY])
        return MOORE_OK;
    for (size_t i = 0; i < count_inputs(call); i++) {
        struct path name;
        TRY(check_pair(call, &output, operand(call, i), NULL));
        if (pattern_split_place(operand(call, i), &name))
            TRY(check_pair(call, &output, name.text, NULL));
    }
    return MOORE_OK;
}

moore_status collisions_check(struct call *call) {
    const char *answer = call->options[OPTION_ANSWER];
    size_t standard_inputs = answer && path_is_standard(answer);
    for (size_t i = 0; i < count_inputs(call); i++)
        standard_inputs += path_is_standard(operand(call, i));
    if (standard_inputs > 1)
        return REFUSE(call,
                      "two inputs cannot both come from standard input; expected a file for one");
    for (size_t i = 0; i < LENGTH(outputs); i++)
        if (!path_is_standard(call->options[outputs[i]]))
            TRY(check_output(call, i));
    return MOORE_OK;
}
