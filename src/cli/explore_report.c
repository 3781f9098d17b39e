/* The report of gyre explore, for people. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/explore.h"
#include "platform/process/stop_signals.h"

enum {
    SHOWN_OUTCOMES = 10, /* and as many failures */
    SHOWN_LINES = 12,
    SHOWN_LINE_SIZE = 200
};

typedef struct Text {
    const char *start, *end;
} Text;

static Text text_of(const char *start, size_t size) {
    return (Text){start, start + size};
}

static bool is_empty(Text text) {
    return text.start == text.end;
}

static bool are_equal(Text a, Text b) {
    return a.end - a.start == b.end - b.start &&
           !memcmp(a.start, b.start, (size_t)(a.end - a.start));
}

/* Both include the newline. */
static Text first_line(Text text) {
    const char *newline = memchr(text.start, '\n', (size_t)(text.end - text.start));
    return (Text){text.start, newline ? newline + 1 : text.end};
}

static Text last_line(Text text) {
    const char *newline = memrchr(text.start, '\n', (size_t)(text.end - text.start) - 1);
    return (Text){newline ? newline + 1 : text.start, text.end};
}

/* A program's control characters must not steer the terminal. */
static void print_line(const char *margin, Text line, size_t size_limit) {
    fputs(margin, stdout);
    for (const char *at = line.start; at < line.end && *at != '\n'; at++) {
        if ((size_t)(at - line.start) >= size_limit && !continues_character(*at)) {
            fputs("…", stdout);
            break;
        }
        if ((unsigned char)*at < ' ' && *at != '\t')
            printf("^%c", *at + '@');
        else
            putchar(*at);
    }
    putchar('\n');
}

static void print_lines(const char *margin, const char *lines) {
    for (Text rest = text_of(lines, strlen(lines)); !is_empty(rest);
         rest.start = first_line(rest).end)
        print_line(margin, rest, SIZE_MAX);
}

static void print_excerpt(const char *margin, Text text) {
    size_t count = 0;
    for (; !is_empty(text); text.start = first_line(text).end)
        if (count++ < SHOWN_LINES) print_line(margin, text, SHOWN_LINE_SIZE);
    if (count <= SHOWN_LINES) return;
    printf("%s… and %zu more line%s\n", margin, count - SHOWN_LINES, plural(count - SHOWN_LINES));
}

/* Shows what lies between the lines that both begin with and those that both end with. */
static void print_difference(Text usual, Text other) {
    size_t line = 1;
    for (; !is_empty(usual) && are_equal(first_line(usual), first_line(other)); line++) {
        usual.start = first_line(usual).end;
        other.start = first_line(other).end;
    }
    while (!is_empty(usual) && !is_empty(other) && are_equal(last_line(usual), last_line(other))) {
        usual.end = last_line(usual).start;
        other.end = last_line(other).start;
    }
    if (is_empty(usual) && is_empty(other)) return;
    printf("  Its output differs from the usual one at line %zu:\n", line);
    print_excerpt("    - ", usual);
    print_excerpt("    + ", other);
}

static void print_fate(const gyre_outcome *outcome) {
    switch (outcome->fate) {
    case GYRE_EXITED:
        printf("exit %d", outcome->exit_code);
        break;
    case GYRE_STEP_LIMIT:
        fputs("it does not end (past --max-steps)", stdout);
        break;
    case GYRE_STUCK:
        fputs("it hangs: nothing is left that could wake its loop", stdout);
        break;
    case GYRE_SIGNALED:
        fputs(signal_description(outcome->exit_code - GYRE_EXIT_SIGNAL_BASE), stdout);
        break;
    case GYRE_TIMED_OUT:
        fputs("it was still running at --time-limit", stdout);
        break;
    }
}

/* A page's trace gets another name, since the page itself may well be called race.html. */
static const char *trace_flags(const Invocation *invocation, const gyre_outcome *outcome) {
    const char *flags =
        is_page(invocation->path) ? " --race -o race.trace.html" : " --race -o race.html";
    return outcome->race[0] ? flags : flags + strlen(" --race");
}

static bool is_failure(const gyre_exploration *found, const gyre_outcome *outcome) {
    return outcome->exit_code != 0 && outcome->fate != GYRE_TIMED_OUT &&
           found->end != GYRE_END_OBSTRUCTED;
}

typedef struct Report {
    const gyre_exploration *found;
    const Invocation *invocation;
    size_t shown;
} Report;

/* Of the failures that have one cause, that with the smallest delay stands for all. */
static bool stands_for_its_cause(const gyre_exploration *found, size_t index) {
    const gyre_outcome *outcome = found->outcomes[index];
    for (size_t i = 0; outcome->cause && i < found->outcome_count; i++) {
        const gyre_outcome *other = found->outcomes[i];
        if (other->cause == outcome->cause &&
            (other->delay < outcome->delay || (other->delay == outcome->delay && i < index)))
            return false;
    }
    return true;
}

static void print_others_of_cause(const gyre_exploration *found, const gyre_outcome *outcome) {
    size_t count = 0;
    for (size_t i = 0; outcome->cause && i < found->outcome_count; i++)
        count += found->outcomes[i] != outcome && found->outcomes[i]->cause == outcome->cause;
    if (count) printf("  The same cause gives %zu more outcome%s.\n", count, plural(count));
}

static void print_outcome(Report *report, const gyre_outcome *outcome) {
    const gyre_outcome *usual = report->found->outcomes[0];
    const Invocation *invocation = report->invocation;
    bool fails = is_failure(report->found, outcome), is_usual = outcome == usual;
    printf("Outcome %zu%s: %s", ++report->shown, is_usual ? ", the usual one" : "",
           fails ? "FAILS, " : "");
    print_fate(outcome);
    printf(", in %" PRIu64 " run%s\n", outcome->count, plural(outcome->count));

    Text output = text_of(outcome->output, outcome->output_size);
    if (!is_usual)
        print_difference(text_of(usual->output, usual->output_size), output);
    else
        print_excerpt("    ", output);
    if (outcome->exit_code && outcome->error_output_size) {
        puts("  Standard error:");
        print_excerpt("    ", text_of(outcome->error_output, outcome->error_output_size));
    }
    print_lines("", outcome->report);
    print_others_of_cause(report->found, outcome);

    if (!is_usual || fails) {
        fputs("  Replay: ", stdout);
        print_replay_command(invocation, "", outcome->schedule, "");
    }
    if (fails) {
        bool has_ended = outcome->fate == GYRE_EXITED || outcome->fate == GYRE_SIGNALED;
        fputs("  See it: ", stdout);
        print_replay_command(invocation, has_ended ? "trace " : "doctor ", outcome->schedule,
                             has_ended ? trace_flags(invocation, outcome) : "");
    }
    putchar('\n');
}

/* Gives how many there are. */
static size_t print_unusual(Report *report, bool failing) {
    const gyre_exploration *found = report->found;
    size_t count = 0, shown = 0, left_out = 0;
    for (size_t i = 1; i < found->outcome_count; i++) {
        if (is_failure(found, found->outcomes[i]) != failing) continue;
        count++;
        if (!stands_for_its_cause(found, i)) continue;
        if (found->outcomes[i]->report[0] && shown++ < SHOWN_OUTCOMES)
            print_outcome(report, found->outcomes[i]);
        else
            left_out++;
    }
    if (left_out)
        printf("… and %zu more that %s; --json lists them all.\n\n", left_out,
               failing ? "fail" : "pass");
    return count;
}

static const char *how_far(const gyre_exploration *found) {
    if (found->complete) return "complete: every schedule within the bounds was tried";
    if (found->inconclusive && found->end == GYRE_END_TIME_LIMIT && found->runs < 2)
        return "not complete: --time-limit was reached before a second order was tried";
    switch (found->end) {
    case GYRE_END_TIME_LIMIT:
        return "not complete: --time-limit was reached";
    case GYRE_END_RUN_LIMIT:
        return "not complete: --runs was reached";
    case GYRE_END_FIRST_FAILURE:
        return "not complete: it stopped at the first failure";
    case GYRE_END_INTERRUPTED:
        return "not complete: it was interrupted";
    case GYRE_END_ENDLESS:
        return "not complete: the usual schedule does not end, so no other was tried";
    case GYRE_END_OBSTRUCTED:
        return "not complete: the usual schedule needs the option above, so no other was tried";
    default:
        return found->notes[0] ? "not complete: see the notes" : "complete for this shard alone";
    }
}

void print_exploration(const gyre_exploration *found, const Invocation *invocation) {
    size_t failing = 0;
    if (found->outcome_count) {
        Report report = {found, invocation};
        print_outcome(&report, found->outcomes[0]);
        print_unusual(&report, false);
        failing = print_unusual(&report, true) + is_failure(found, found->outcomes[0]);
    }
    print_lines("Note: ", found->notes);
    printf("%" PRIu64 " run%s in %.1f s: %zu outcome%s, %zu failing.\n", found->runs,
           plural(found->runs), found->seconds, found->outcome_count, plural(found->outcome_count),
           failing);
    printf("The search is %s.\n", how_far(found));
    if (found->inconclusive) puts("It proves nothing about the program.");
}
