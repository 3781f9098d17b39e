/* From the words of a command line to a running program. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"
#include "cli/node_options.h"
#include "platform/process/command.h"
#include "platform/process/stop_signals.h"

enum {
    ACTION_KIND_COUNT = GYRE_ACTION_PRESS + 1
};

const char *action_flag(int kind) {
    static const char *const flags[ACTION_KIND_COUNT] = {"--click", "--type", "--press"};
    return flags[kind];
}

const char *host_name(gyre_host host) {
    static const char *const names[HOST_COUNT] = {"node", "node10", "browser"};
    return names[host];
}

static gyre_host host_named(const char *name) {
    for (int host = 0; host < HOST_COUNT; host++)
        if (strcmp(name, host_name(host)) == 0) return host;
    usage_error("--host takes node, node10 or browser, not '%s'", name);
}

bool is_page(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".html") == 0 || strcasecmp(extension, ".htm") == 0);
}

char *read_to_end(FILE *file, size_t *size) {
    char *text = NULL, chunk[BUFSIZ];
    FILE *copy = open_memstream(&text, size);
    if (!copy) return NULL;
    for (size_t count; !ferror(copy) && (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
        fwrite(chunk, 1, count, copy);
    bool has_failed = ferror(file) || ferror(copy);
    if (fclose(copy) == 0 && !has_failed) return text;
    free(text);
    return NULL;
}

static void read_standard_input(Invocation *invocation) {
    invocation->path = "[stdin]";
    invocation->text = read_to_end(stdin, &invocation->size);
    if (!invocation->text) exit_failing("cannot read standard input");
}

/* Returns the script's arguments. As in Node, a plain run with no file takes what is piped in. */
static char **take_program(Invocation *invocation, const char *command, char **words,
                           const char *code) {
    if (code) {
        invocation->path = "[eval]";
        invocation->text = strdup(code);
        invocation->size = strlen(code);
        if (!invocation->text) exit_failing("out of memory");
        return words;
    }
    if (!*words) {
        if (strcmp(command, "run") == 0 && !is_terminal(stdin)) read_standard_input(invocation);
        if (!invocation->size) usage_error("no file to run");
        return words;
    }
    invocation->path = *words;
    if (strcmp(*words, "-") != 0) return words + 1;
    read_standard_input(invocation);
    return words; /* as in Node, the dash stands where a file's name would */
}

size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

static bool has_word(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

static void require_file(const char *path) {
    if (file_is_readable(path)) return;
    fprintf(stderr, "gyre: cannot read %s: %s\n", path, strerror(errno));
    exit(EXIT_FAILURE);
}

static void refuse_useless_options(const Invocation *invocation, const char *command) {
    const gyre_options *options = &invocation->options;
    bool compares = strcmp(command, "compare") == 0;
    bool on_node = options->host != GYRE_HOST_BROWSER && !compares;
    if (on_node && is_page(invocation->path)) usage_error("a page needs --host browser");
    if (on_node && (options->server || options->actions->text))
        usage_error("%s needs a page, or --host browser",
                    options->server ? "--server" : action_flag(options->actions->kind));
    if (options->host == GYRE_HOST_BROWSER && !options->server && *invocation->node_options)
        usage_error("%s is Node's option, and a page has no use for it", *invocation->node_options);

    bool is_simulated = compares || options->schedule || strcmp(command, "explore") == 0;
    if (!is_simulated && (options->real_files || options->real_network))
        usage_error("%s is for explore, compare and --schedule; any other run has that anyway",
                    options->real_files ? "--real-files" : "--real-network");
}

void invocation_parse(Invocation *invocation, const char *command, char **words,
                      const Flag *flags) {
    size_t most = count_words((const char *const *)words) + 1;
    *invocation = (Invocation){.actions = calloc(most, sizeof(gyre_action)),
                               .node_options = calloc(most, sizeof(char *))};
    if (!invocation->actions || !invocation->node_options) exit_failing("out of memory");
    gyre_options *options = &invocation->options;
    const char *host = NULL, *code = NULL, *printed = NULL;
    const char *acted[ACTION_KIND_COUNT] = {NULL};
    bool help = false, version = false;
    double megabytes = 0;
    const Flag common[] = {
        {"--host", FLAG_TEXT, &host},
        {"--virtual-time", FLAG_SWITCH, &options->virtual_time},
        {action_flag(GYRE_ACTION_CLICK), FLAG_TEXT, &acted[GYRE_ACTION_CLICK]},
        {action_flag(GYRE_ACTION_TYPE), FLAG_TEXT, &acted[GYRE_ACTION_TYPE]},
        {action_flag(GYRE_ACTION_PRESS), FLAG_TEXT, &acted[GYRE_ACTION_PRESS]},
        {"--server", FLAG_TEXT, &options->server},
        {"--schedule", FLAG_TEXT, &options->schedule},
        {"--real-files", FLAG_SWITCH, &options->real_files},
        {"--real-network", FLAG_SWITCH, &options->real_network},
        {"--memory-limit", FLAG_NUMBER, &megabytes},
        {"-e", FLAG_TEXT, &code},
        {"--eval", FLAG_TEXT, &code},
        {"-p", FLAG_TEXT, &printed},
        {"-pe", FLAG_TEXT, &printed},
        {"--print", FLAG_TEXT, &printed},
        {"-h", FLAG_SWITCH, &help},
        {"--help", FLAG_SWITCH, &help},
        {"-v", FLAG_SWITCH, &version},
        {"--version", FLAG_SWITCH, &version},
        {NULL},
    };

    size_t action_count = 0, node_count = 0;
    while (*words && (*words)[0] == '-' && (*words)[1] && strcmp(*words, "--") != 0) {
        int taken = node_option_words((const char *const *)words);
        if (!taken) words = flag_take(words, command, common, flags);
        while (taken--)
            invocation->node_options[node_count++] = *words++;
        for (int kind = 0; kind < ACTION_KIND_COUNT; acted[kind++] = NULL)
            if (acted[kind]) invocation->actions[action_count++] = (gyre_action){kind, acted[kind]};
        if (help) print_help(command);
        if (version) exit(printf("gyre %s\n", gyre_version()) < 0);
    }
    if (*words && strcmp(*words, "--") == 0) words++;
    if (printed) {
        invocation->node_options[node_count++] = "--print";
        code = printed;
    }

    if (has_word(invocation->node_options, "--test")) {
        if (code || host || options->virtual_time || options->schedule || megabytes ||
            strcmp(command, "run") != 0)
            usage_error("--test takes only Node's options; for gyre's own, name one test file "
                        "without it");
        code = ""; /* the words that are left are patterns */
    }

    options->arguments = (const char *const *)take_program(invocation, command, words, code);
    options->actions = invocation->actions;
    options->memory_limit = (size_t)ceil(megabytes * MEGABYTE);
    options->stack_size = SCRIPT_STACK_SIZE;
    options->handle_signals = true;
    invocation->host_given = host != NULL;
    options->host = host_named(host ? host : is_page(invocation->path) ? "browser" : "node");
    refuse_useless_options(invocation, command);
    if (options->server) require_file(options->server);
    if (options->host != GYRE_HOST_BROWSER || options->server)
        options->node_options = node_options_settle(invocation->node_options);
}

void invocation_free(Invocation *invocation) {
    free(invocation->text);
    free(invocation->actions);
    free(invocation->node_options);
    free((void *)invocation->options.node_options);
}

void invocation_require_program(const Invocation *invocation) {
    if (!invocation->text) require_file(invocation->path);
}

gyre_runtime *invocation_new_runtime(const Invocation *invocation) {
    gyre_runtime *runtime;
    gyre_status status = gyre_new(&invocation->options, &runtime);
    if (status == GYRE_ERROR_MISUSE)
        usage_error("'%s' is not a schedule from gyre explore", invocation->options.schedule);
    if (status < 0) exit_failing("cannot start: out of memory, or of file descriptors");
    return runtime;
}

void invocation_load(const Invocation *invocation, gyre_runtime *runtime) {
    if (invocation->text)
        gyre_load_text(runtime, invocation->path, invocation->text, invocation->size);
    else
        gyre_load_file(runtime, invocation->path);
}

int invocation_run(const Invocation *invocation, gyre_runtime *runtime) {
    invocation_load(invocation, runtime);
    gyre_run(runtime);
    const char *remark = gyre_schedule_remark(runtime);
    if (remark) fprintf(stderr, "gyre: %s\n", remark);
    return gyre_exit_code(runtime);
}

typedef struct StoppableRun {
    const Invocation *invocation;
    gyre_runtime *runtime;
    bool was_interrupted;
} StoppableRun;

static void run_program(void *context) {
    const StoppableRun *run = context;
    invocation_run(run->invocation, run->runtime);
}

static void interrupt_program(void *context) {
    StoppableRun *run = context;
    run->was_interrupted = true;
    gyre_interrupt(run->runtime);
}

bool invocation_run_stoppably(const Invocation *invocation, gyre_runtime *runtime, double seconds) {
    StoppableRun run = {invocation, runtime};
    if (!run_until_stopped(&(Stoppable){run_program, interrupt_program, &run}, seconds))
        exit_failing("cannot start a thread");
    return run.was_interrupted;
}
