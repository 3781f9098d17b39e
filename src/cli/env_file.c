#include "cli/env_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "platform/process/command.h"

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    EXIT_BAD_ENV_FILE = 9 /* as Node has it */
};

typedef struct Variable {
    struct Variable *earlier;
    char *name, *value;
} Variable;

static char *copy_of(const char *text, size_t size) {
    char *copy = strndup(text, size);
    if (!copy) exit_failing("out of memory");
    return copy;
}

static char *trimmed_copy_of(const char *text, size_t size) {
    while (size && strchr(BLANKS, text[size - 1]))
        size--;
    return copy_of(text, size);
}

static const char *past(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

/* In place. */
static void replace_all(char *text, const char *old, char replacement) {
    char *end = text;
    for (const char *at = text; *at;) {
        const char *after = past(at, old);
        *end++ = after > at ? replacement : *at;
        at = after > at ? after : at + 1;
    }
    *end = '\0';
}

/* A value in quotes may span lines. Any other ends where a comment begins. Moves `text` on. */
static char *take_value(const char **text) {
    const char *start = *text + strspn(*text, BLANKS);
    const char *closing = *start && strchr("\"'`", *start) ? strchr(start + 1, *start) : NULL;
    *text = closing ? closing : start;
    if (!closing) return trimmed_copy_of(start, strcspn(start, "#\n"));
    char *value = copy_of(start + 1, (size_t)(closing - start - 1));
    if (*start == '"') replace_all(value, "\\n", '\n');
    return value;
}

static void take_variables(EnvFiles *files, const char *text) {
    for (; *(text += strspn(text, BLANKS "\n")); text += strcspn(text, "\n")) {
        const char *name = past(text, "export ");
        name += strspn(name, BLANKS);
        size_t name_size = strcspn(name, "=\n");
        if (*name == '#' || !name_size || name[name_size] != '=') continue;
        Variable *variable = malloc(sizeof *variable);
        if (!variable) exit_failing("out of memory");
        text = name + name_size + 1;
        *variable =
            (Variable){files->variables, trimmed_copy_of(name, name_size), take_value(&text)};
        files->variables = variable;
    }
}

void env_files_read(EnvFiles *files, const char *path, bool must_exist) {
    FILE *file = fopen(path, "r");
    size_t size = 0;
    char *text = file ? read_to_end(file, &size) : NULL;
    if (!text && errno == ENOENT && !must_exist) {
        fprintf(stderr, "%s not found. Continuing without it.\n", path);
        return;
    }
    if (!text || strlen(text) != size) {
        fprintf(stderr, "gyre: cannot read %s: %s\n", path,
                text ? "it is not UTF-8 text" : strerror(errno));
        exit(EXIT_BAD_ENV_FILE);
    }
    fclose(file);
    replace_all(text, "\r\n", '\n');
    take_variables(files, past(text, BYTE_ORDER_MARK));
    free(text);
}

void env_files_apply(EnvFiles *files) {
    for (Variable *variable; (variable = files->variables); free(variable)) {
        if (!environment_set_default(variable->name, variable->value))
            exit_failing("out of memory");
        files->variables = variable->earlier;
        free(variable->name);
        free(variable->value);
    }
}
