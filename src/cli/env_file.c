#include "cli/env_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/env_text.h"
#include "cli/cli.h"
#include "platform/process/command.h"

enum {
    EXIT_BAD_ENV_FILE = 9 /* as Node has it */
};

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
    env_text_parse(text, &files->variables);
    free(text);
}

/* The text that ends with the NUL before `end`. */
static const char *text_before(const char *start, const char *end) {
    const char *earlier_end = memrchr(start, '\0', (size_t)(end - start) - 1);
    return earlier_end ? earlier_end + 1 : start;
}

/* From the last to the first, since a variable that is set stays as it is. */
void env_files_apply(EnvFiles *files) {
    Bytes *variables = &files->variables;
    if (variables->failed) exit_failing("out of memory");
    const char *start = bytes_text(variables);
    for (const char *name = start + variables->size; name > start;) {
        const char *value = text_before(start, name);
        name = text_before(start, value);
        if (!environment_set_default(name, value)) exit_failing("out of memory");
    }
    bytes_free(variables);
}
