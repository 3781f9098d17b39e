/* The parts of `gyre compare`. */
#ifndef GYRE_CLI_COMPARE_H
#define GYRE_CLI_COMPARE_H

#include "cli/cli.h"

enum {
    MAX_LINES = 100000,
    MAX_TEXT = 16 << 20,
    MAX_TASKS = 1000000,
    MAX_WARNINGS = 2048
};

/* The kind of work that printed a line. */
typedef enum Work {
    WORK_UNKNOWN,
    WORK_SCRIPT,
    WORK_TICK,
    WORK_MICROTASK,
    WORK_TIMER,
    WORK_INTERVAL,
    WORK_IMMEDIATE,
    WORK_PENDING,
    WORK_POLL,
    WORK_OTHER
} Work;

static inline bool work_is_micro(Work work) {
    return work == WORK_TICK || work == WORK_MICROTASK;
}

static inline bool work_is_timer(Work work) {
    return work == WORK_TIMER || work == WORK_INTERVAL;
}

/* What was going on when a line was printed. */
typedef struct Evidence {
    Work work;
    Work task;       /* the same; but for a tick or a microtask, the task that it follows */
    bool overtakes;  /* that task started while microtasks were waiting */
    bool overtaken;  /* that task, or an earlier one, did so */
    int jobs_so_far; /* microtasks, of the whole run */
    int chain_jobs;  /* microtasks in the chain of causes that ends with this work */
} Evidence;

typedef struct Line {
    size_t start; /* in the transcript's text */
    gyre_stream stream;
    bool begins_write;
    bool is_error; /* the message that stands for an error's whole report */
    Evidence evidence;
} Line;

typedef enum Ending {
    ENDING_FINISHED,
    ENDING_NEEDS_BROWSER,
    ENDING_TOO_LONG,
    ENDING_TOO_MANY_TASKS,
    ENDING_TOO_MUCH_OUTPUT,
    ENDING_KILLED
} Ending;

/* What the program printed on one host. The process that runs it fills this in shared memory, so
 * all that it printed is here however it ends. */
typedef struct Transcript {
    gyre_host host;
    Ending ending;
    int status;                  /* the exit code, or with ENDING_KILLED the signal */
    char warnings[MAX_WARNINGS]; /* sentences, with a space before each */
    size_t line_count, text_size;
    Line lines[MAX_LINES];
    char text[MAX_TEXT]; /* each line ends with a NUL */
} Transcript;

/* Runs the program on `host`, for at most `time_limit` seconds. NULL with errno set on failure. */
Transcript *transcript_record(const Invocation *invocation, gyre_host host, double time_limit);
void transcript_free(Transcript *transcript);

/* NULL past the end. */
static inline const char *transcript_line(const Transcript *transcript, size_t index) {
    return index < transcript->line_count ? transcript->text + transcript->lines[index].start
                                          : NULL;
}

static inline const char *transcript_host_name(const Transcript *transcript) {
    return host_name(transcript->host);
}

/* Cuts each report of an error down to its message, since hosts word the rest differently. */
void transcript_shorten_errors(Transcript *transcript);
/* Writes the name of the API whose lack is the error at `index`. False for any other line. */
bool find_missing_api(const Transcript *transcript, size_t index, char *name, size_t size);

#define NO_DIFFERENCE SIZE_MAX

/* The first line at which two transcripts disagree, as far as both go if one was cut short. */
size_t first_difference(const Transcript *a, const Transcript *b);
/* The rule by which `other` first differs from `node` at line `index`. NULL if none fits. */
const char *find_rule(const Transcript *node, const Transcript *other, size_t index);
/* What can be said of that difference without a rule. */
const char *describe_difference(const Transcript *node, const Transcript *other, size_t index);

/* `differences` has each column's line to mark, and `endings` its last cell. */
void table_print(Transcript *const *transcripts, const size_t *differences,
                 const char *const *endings);
/* Prints text that wraps at the table's width. */
void paragraph_print(const char *text);

#endif
