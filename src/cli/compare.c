/* gyre compare: runs a program on each host, and explains where their outputs first differ. */
#include "cli/compare.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/process/stop_signals.h"

enum {
    DEFAULT_TIME_LIMIT = 2,
    MAX_TIME_LIMIT = 1000000,
    MAX_NAME = 64,
    MAX_NOTE = 128,
    MAX_PARAGRAPH = 512
};

typedef struct Comparison {
    double time_limit;
    Transcript *transcripts[HOST_COUNT];
    size_t differences[HOST_COUNT]; /* from the column of `node` */
} Comparison;

static bool find_first_missing_api(const Transcript *transcript, char *name) {
    for (size_t index = 0; index < transcript->line_count; index++)
        if (find_missing_api(transcript, index, name, MAX_NAME)) return true;
    return false;
}

/* A name that every host lacks is a mistake in the program, and not an API. */
static bool lacks_api(const Comparison *comparison, gyre_host host, char *name) {
    if (!find_first_missing_api(comparison->transcripts[host], name)) return false;
    for (int other = 0; other < HOST_COUNT; other++) {
        const Transcript *transcript = comparison->transcripts[other];
        char missing[MAX_NAME];
        if (transcript->ending == ENDING_NEEDS_BROWSER) continue;
        if (!find_first_missing_api(transcript, missing) || strcmp(missing, name) != 0) return true;
    }
    return false;
}

static void describe_ending(const Comparison *comparison, gyre_host host, char *note) {
    const Transcript *transcript = comparison->transcripts[host];
    char api[MAX_NAME];
    switch (transcript->ending) {
    case ENDING_FINISHED:
        if (lacks_api(comparison, host, api))
            snprintf(note, MAX_NOTE, "this host lacks %s", api);
        else
            snprintf(note, MAX_NOTE, "exit %d", transcript->status);
        break;
    case ENDING_NEEDS_BROWSER:
        snprintf(note, MAX_NOTE, "this host cannot run a page");
        break;
    case ENDING_TOO_LONG:
        snprintf(note, MAX_NOTE, "stopped after %g s (--time-limit)", comparison->time_limit);
        break;
    case ENDING_TOO_MANY_TASKS:
        snprintf(note, MAX_NOTE, "stopped after %d tasks", MAX_TASKS);
        break;
    case ENDING_TOO_MUCH_OUTPUT:
        snprintf(note, MAX_NOTE, "stopped after %zu lines", transcript->line_count);
        break;
    case ENDING_KILLED:
        snprintf(note, MAX_NOTE, "ended by signal %d", transcript->status);
        break;
    }
}

static void explain_difference(const Comparison *comparison, gyre_host host) {
    const Transcript *node = comparison->transcripts[GYRE_HOST_NODE];
    const Transcript *other = comparison->transcripts[host];
    const char *name = transcript_host_name(other);
    size_t index = comparison->differences[host];
    char api[MAX_NAME], lack[MAX_NOTE], text[MAX_PARAGRAPH];

    const char *reason = find_rule(node, other, index);
    const char *lacking = NULL;
    if (find_missing_api(other, index, api, sizeof api)) {
        lacking = name;
    } else if (find_missing_api(node, index, api, sizeof api)) {
        lacking = "node";
    } else if (!reason && host == GYRE_HOST_BROWSER && lacks_api(comparison, host, api)) {
        lacking = name; /* the report of a rejection comes later than its effects */
    }
    if (lacking) {
        snprintf(lack, sizeof lack, "The program uses %s, which %s lacks.", api, lacking);
        reason = lack;
    }
    snprintf(text, sizeof text, "%s first differs from node at line %zu. %s", name, index + 1,
             reason ? reason : describe_difference(node, other, index));
    paragraph_print(text);
}

/* Prints the warnings of the first host that has any. The other hosts would repeat them. */
static void print_warnings(const Comparison *comparison) {
    for (int host = 0; host < HOST_COUNT; host++) {
        const char *warnings = comparison->transcripts[host]->warnings;
        if (!*warnings) continue;
        char text[MAX_WARNINGS + MAX_NOTE];
        snprintf(text, sizeof text, "Note:%s Until then, the columns may differ from real runs.",
                 warnings);
        paragraph_print(text);
        return;
    }
}

static void report(Comparison *comparison) {
    const Transcript *node = comparison->transcripts[GYRE_HOST_NODE];
    char notes[HOST_COUNT][MAX_NOTE];
    const char *endings[HOST_COUNT];
    for (int host = 0; host < HOST_COUNT; host++) {
        comparison->differences[host] = first_difference(node, comparison->transcripts[host]);
        describe_ending(comparison, host, notes[host]);
        endings[host] = notes[host];
    }
    table_print(comparison->transcripts, comparison->differences, endings);
    print_warnings(comparison);

    if (node->ending == ENDING_NEEDS_BROWSER) {
        paragraph_print("Only the browser runs a page, so there is nothing to compare it with.");
        return;
    }
    bool differs = false, is_whole = true;
    for (int host = 0; host < HOST_COUNT; host++) {
        is_whole &= comparison->transcripts[host]->ending == ENDING_FINISHED;
        if (comparison->differences[host] == NO_DIFFERENCE) continue;
        explain_difference(comparison, host);
        differs = true;
    }
    if (!differs)
        paragraph_print(is_whole ? "All three hosts print the same."
                                 : "All three hosts print the same, as far as they ran.");
}

/* Gives the exit code. */
static int compare(Comparison *comparison, const Invocation *invocation) {
    catch_stop_signals();
    /* One at a time, because runs may share ports, children's files and the real disk. */
    for (int host = 0; host < HOST_COUNT; host++) {
        comparison->transcripts[host] = transcript_record(invocation, host, comparison->time_limit);
        if (!comparison->transcripts[host]) {
            fprintf(stderr, "gyre: cannot run %s: %s\n", invocation->path, strerror(errno));
            return EXIT_FAILURE;
        }
        if (stop_signal()) {
            fprintf(stderr, "gyre: interrupted while the program ran on %s\n", host_name(host));
            return GYRE_EXIT_SIGNAL_BASE + stop_signal();
        }
        transcript_shorten_errors(comparison->transcripts[host]);
    }
    release_stop_signals();
    report(comparison);
    flush_report();
    return EXIT_SUCCESS;
}

int command_compare(char **words) {
    Comparison comparison = {.time_limit = DEFAULT_TIME_LIMIT};
    const Flag flags[] = {{"--time-limit", FLAG_NUMBER, &comparison.time_limit}, {NULL}};
    Invocation invocation;
    invocation_parse(&invocation, "compare", words, flags);
    if (invocation.host_given || invocation.options.schedule)
        usage_error("compare runs every host, so it takes neither --host nor --schedule");
    if (comparison.time_limit < 0.001 || comparison.time_limit > MAX_TIME_LIMIT)
        usage_error("--time-limit must be from 0.001 to %d seconds", MAX_TIME_LIMIT);

    invocation_require_program(&invocation);
    int exit_code = compare(&comparison, &invocation);
    for (int host = 0; host < HOST_COUNT; host++)
        transcript_free(comparison.transcripts[host]);
    invocation_free(&invocation);
    return exit_code;
}
