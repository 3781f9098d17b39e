/* The gyre command in a page: how it begins, and the machine and the files that it finds. */
#include "platform/process/command.h"

#include <stdlib.h>

#include "coroutines.h"
#include "platform/native/native.h"
#include "platform/process/stop_signals.h"
#include "platform/simulated/world.h"

#define FOLDER "/playground"

int main(int argc, char **argv);

/* What the worker lays out in memory. */
typedef struct GivenFile {
    char *path; /* within the folder */
    const char *text;
    size_t size;
} GivenFile;

typedef struct Command {
    GivenFile *files; /* the first is the program */
    size_t file_count;
    int word_count;
    char *words[];
} Command;

static const Command *command;

void playground_main(Command *given) {
    command = given;
    exit(main(given->word_count, given->words));
}

int command_start(int (*run)(char **words), char **words, size_t stack_size) {
    exit(run(words));
}

Platform *native_platform(void) {
    no_machine.start_thread = coroutine_start;
    no_machine.join_thread = coroutine_join;
    return &no_machine;
}

static int name_folder(Files *files, Bytes *path) {
    bytes_append_text(path, FOLDER);
    return 0;
}

/* There is no disk, so every command needs a schedule. Reports still ask where they are. */
Files *native_files(void) {
    static Files disk = {.getcwd = name_folder};
    return &disk;
}

static bool add_file(Files *files, const GivenFile *file) {
    for (char *slash = file->path; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        files->mkdir(files, file->path, 0777); /* it may be there already */
    }
    int fd = files->open(files, file->path, O_WRONLY | O_CREAT, 0666);
    return fd >= 0 && files->write(files, fd, file->text, file->size, 0) == (ssize_t)file->size &&
           files->close(files, fd) == 0;
}

static bool add_given_files(Files *files) {
    if (files->mkdir(files, "/tmp", 0777) < 0 || files->mkdir(files, FOLDER, 0777) < 0 ||
        files->chdir(files, FOLDER) < 0)
        return false;
    for (size_t i = 0; i < command->file_count; i++)
        if (!add_file(files, &command->files[i])) return false;
    return true;
}

Files *private_files_new(const Scheduler *scheduler) {
    Files *files = empty_files_new(scheduler);
    if (!files || add_given_files(files)) return files;
    files->free(files);
    return NULL;
}

bool file_is_readable(const char *path) {
    return is_regular_file(path);
}

bool is_regular_file(const char *path) {
    return is_same_file(path, command->files[0].path);
}

bool is_same_file(const char *one, const char *other) {
    return strcmp(one, other) == 0;
}

const char *command_name(void) {
    return "gyre";
}

bool environment_set_default(const char *name, const char *value) {
    return setenv(name, value, false) == 0;
}

bool is_terminal(FILE *stream) {
    return false;
}

/* No signal comes, and budget.c keeps the time. */
void catch_stop_signals(void) {}
void release_stop_signals(void) {}

int stop_signal(void) {
    return 0;
}

bool run_until_stopped(const Stoppable *work, double seconds) {
    work->run(work->context);
    return true;
}

const char *signal_description(int number) {
    return strsignal(number);
}
