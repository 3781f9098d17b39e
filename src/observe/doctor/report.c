#include "observe/doctor/report.h"

#include <inttypes.h>
#include <string.h>

#include "observe/trace/display.h"
#include "observe/trace/json_fields.h"

static const int percentiles[] = {50, 90, 99};

static const char *advice_for_wait(const char *wait_kind) {
    static const struct {
        const char *wait_kind, *advice;
    } table[] = {
        {"timer", "Clear it when it is no longer needed, or unref() it."},
        {"immediate", "Give the chain of immediates an end, or unref() them."},
        {"server", "Call close() on the server, or unref() it."},
        {"socket", "Call end() or destroy() on the socket, or give its request a timeout."},
        {"pipe", "Close the stream, or pause() it if it is standard input."},
        {"terminal", "Close the readline interface, or call process.stdin.pause()."},
        {"child", "Kill the child process, or unref() it."},
        {"worker", "Call terminate() on the worker, or unref() it."},
        {"port", "Call close() on the port, or remove its 'message' listeners."},
        {"watcher", "Call close() on the watcher, or unref() it."},
        {"frame", "Stop asking for animation frames once nothing moves."},
        {"task", "Give this work an end, or allow it more time."},
    };
    for (size_t i = 0; i < countof(table); i++)
        if (strcmp(table[i].wait_kind, wait_kind) == 0) return table[i].advice;
    return "Give it a timeout, or cancel it with an AbortSignal.";
}

static const char *advice_for(const Finding *finding) {
    switch (finding->kind) {
    case FINDING_ERROR:
        return "Mend the error that the program has printed, and examine it again.";
    case FINDING_NEVER_SETTLES:
        return "Call the promise's resolve() or reject() on every path, or give it a timeout.";
    case FINDING_LONG_TASK:
        return finding->endless ? "Look for a loop that never ends: no callback can run during it."
                                : "Split the work into several tasks, or move it to a worker. This "
                                  "is an interpreter's time: Node computes several times faster.";
    case FINDING_BLOCKING_CALL:
        return finding->endless ? "Give the call a timeout, or use its asynchronous form."
                                : "Use the asynchronous form, or make the call once at start-up.";
    case FINDING_STARVATION:
        return "Let the loop turn: continue from setImmediate() or setTimeout() now and then.";
    default:
        return advice_for_wait(finding->wait_kind);
    }
}

/* Whether the label contains the kind of wait, as "MessagePort" does "port". The first letter is
 * left out of the comparison, since it may be a capital. */
static bool names_its_kind(const Finding *finding) {
    return strstr(finding->label, finding->wait_kind + 1);
}

/* "setInterval (timer, 100 ms)", but "client socket (127.0.0.1 port 80)". */
static void put_hold(Bytes *out, const Finding *finding) {
    const char *kind = names_its_kind(finding) ? "" : finding->wait_kind;
    const char *detail = finding->count == 1 ? finding->detail : "";
    bytes_append_text(out, finding->label);
    if (*kind || *detail) {
        bytes_printf(out, " (%s%s", kind, *kind && *detail ? ", " : "");
        display_text(out, detail, strlen(detail));
        bytes_append_text(out, ")");
    }
    bytes_append_text(out, " keeps the process alive");
    if (finding->count > 1) bytes_printf(out, ", %" PRIu64 " of them", finding->count);
}

static void put_message(Bytes *out, const Finding *finding) {
    double longest = time_to_ms(finding->longest);
    switch (finding->kind) {
    case FINDING_ERROR:
        bytes_append_text(out, strcmp(finding->label, "load") == 0 ? "the program does not load"
                                                                   : "an error was not caught");
        return;
    case FINDING_NEVER_SETTLES:
        bytes_printf(out, "this %s waits for a promise that can never settle", finding->label);
        if (finding->count > 1) bytes_printf(out, " (%" PRIu64 " times)", finding->count);
        return;
    case FINDING_LONG_TASK:
        bytes_printf(out, "a task (%s) blocked the loop for %.0f ms", finding->label, longest);
        break;
    case FINDING_BLOCKING_CALL:
        bytes_printf(out, "%s%s blocked the loop for %.2f ms", finding->label,
                     finding->endless ? "" : ", called from a callback,", longest);
        break;
    case FINDING_STARVATION:
        bytes_printf(out, "a chain of %" PRIu64 " %ss starved the loop for %.0f ms", finding->steps,
                     finding->label, longest);
        break;
    case FINDING_KEEPS_ALIVE:
        put_hold(out, finding);
        return;
    }
    if (finding->endless) bytes_append_text(out, " and had not ended in time");
    if (finding->count > 1) bytes_printf(out, " (the longest of %" PRIu64 ")", finding->count);
}

static const char *ending_of(const Doctor *doctor) {
    if (doctor->has_hung) return "hung";
    return doctor->engine->stop_requested ? "interrupted" : "finished";
}

static Time percentile(const Doctor *doctor, int percent) {
    return delays_percentile(&doctor->delays, doctor->now - doctor->began, percent);
}

/* Text */

static void put_text_finding(Bytes *out, const Finding *finding, const char *folder) {
    if (finding->position.file)
        display_position(out, finding->position.file, finding->position.line, folder);
    else
        bytes_append_text(out, "(no line of the program)");
    bytes_append_text(out, ": ");
    put_message(out, finding);
    if (finding->origin.file && !position_equals(finding->origin, finding->position)) {
        bytes_append_text(out, "\n    The task comes from ");
        display_position(out, finding->origin.file, finding->origin.line, folder);
        bytes_append_text(out, ".");
    }
    bytes_printf(out, "\n    %s\n\n", advice_for(finding));
}

void report_as_text(Doctor *doctor, int exit_code) {
    Bytes *out = &doctor->report;
    list_for_each (link, &doctor->findings.list) {
        put_text_finding(out, container_of(link, Finding, link), doctor->folder);
    }
    if (doctor->has_hung)
        bytes_printf(out, "The program was stopped: its loop had not turned for %g s.\n",
                     time_to_ms(doctor->hang_limit) / 1000);
    else if (exit_code && !doctor->engine->stop_requested)
        bytes_printf(out, "The program exited with code %d.\n", exit_code);

    bytes_append_text(out, "Loop delay:");
    for (size_t i = 0; i < countof(percentiles); i++)
        bytes_printf(out, " p%d %.1f ms,", percentiles[i],
                     time_to_ms(percentile(doctor, percentiles[i])));
    bytes_printf(out, " max %.1f ms.\n", time_to_ms(doctor->delays.longest));

    size_t count = doctor->findings.by_key.count;
    if (count)
        bytes_printf(out, "%zu finding%s.\n", count, count == 1 ? "" : "s");
    else
        bytes_append_text(out, "No findings.\n");
}

/* JSON */

static void put_json_position(Bytes *out, Position position, const char *folder) {
    Bytes location = {0};
    display_position(&location, position.file, position.line, folder);
    bytes_append_text(out, "\"location\":");
    bytes_append_json(out, bytes_text(&location), location.size);
    json_put_text(out, "file", position.file);
    json_put_number(out, "line", (uint64_t)position.line);
    bytes_free(&location);
}

static void put_json_finding(Bytes *out, const Finding *finding, const char *folder) {
    static const char *const kinds[] = {
        [FINDING_ERROR] = "error",           [FINDING_NEVER_SETTLES] = "never-settles",
        [FINDING_LONG_TASK] = "long-task",   [FINDING_BLOCKING_CALL] = "blocking-call",
        [FINDING_STARVATION] = "starvation", [FINDING_KEEPS_ALIVE] = "keeps-alive"};
    bytes_printf(out, "\n{\"kind\":\"%s\"", kinds[finding->kind]);
    if (finding->position.file) {
        bytes_append_text(out, ",");
        put_json_position(out, finding->position, folder);
    }
    json_put_text(out, "label", finding->label);
    json_put_text(out, "waitKind", finding->wait_kind);
    json_put_number(out, "count", finding->count);
    if (finding->longest) json_put_decimal(out, "duration", finding->longest / MICROSECOND);
    if (finding->endless) bytes_append_text(out, ",\"endless\":true");
    if (finding->origin.file) {
        bytes_append_text(out, ",\"origin\":{");
        put_json_position(out, finding->origin, folder);
        bytes_append_text(out, "}");
    }
    Bytes message = {0};
    put_message(&message, finding);
    json_put_text(out, "message", bytes_text(&message));
    bytes_free(&message);
    json_put_text(out, "advice", advice_for(finding));
    bytes_append_text(out, "}");
}

void report_as_json(Doctor *doctor, int exit_code) {
    Bytes *out = &doctor->report;
    bytes_append_text(out, "{\"version\":1,\"findings\":[");
    list_for_each (link, &doctor->findings.list) {
        if (link != doctor->findings.list.next) bytes_append_text(out, ",");
        put_json_finding(out, container_of(link, Finding, link), doctor->folder);
    }
    bytes_append_text(out, "],\n\"loopDelay\":{");
    for (size_t i = 0; i < countof(percentiles); i++)
        bytes_printf(out, "\"p%d\":%.3f,", percentiles[i],
                     time_to_ms(percentile(doctor, percentiles[i])));
    bytes_printf(out, "\"max\":%.3f},\n\"ending\":\"%s\",\"exitCode\":%d}\n",
                 time_to_ms(doctor->delays.longest), ending_of(doctor), exit_code);
}
