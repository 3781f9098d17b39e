#include "observe/trace/write/sentences.h"

#include <inttypes.h>
#include <string.h>

#include "observe/trace/display.h"

static const struct {
    const char *name, *heading, *explanation;
} sections[] = {
    {"script", "main script", "it runs to its end before any callback"},
    {"nextTick", "ticks", "the stack is empty, and ticks go before promise jobs"},
    {"microtask", "microtasks", "the stack is empty, so all run before the loop goes on"},
    {"timers", "timers phase", "timers that are due"},
    {"pending", "pending phase", "I/O callbacks that were put off"},
    {"poll", "poll phase", "finished I/O, and messages"},
    {"check", "check phase", "setImmediate callbacks"},
    {"close", "close phase", "callbacks of what was closed"},
    {"exit", "exit", "nothing is left to wait for"},
    {"task", "task", "the loop takes one task at a time"},
    {"animation", "animation frame", "its callbacks run just before the render"},
    {"render", "render", "a browser would paint now"},
    {"idle", "idle period", "no task is ready"},
};

bool sentence_for_section(Bytes *words, const char *section, uint32_t *explained) {
    for (size_t i = 0; i < countof(sections); i++) {
        if (strcmp(sections[i].name, section) != 0) continue;
        bytes_printf(words, "── %s", sections[i].heading);
        if (!(*explained & 1U << i)) bytes_printf(words, ": %s", sections[i].explanation);
        *explained |= 1U << i;
        return true;
    }
    return false;
}

static void put_task(Bytes *words, const Event *event) {
    bytes_printf(words, "%s #%" PRIu64, event->label ? event->label : "task", event->id);
}

static void put_text(Bytes *words, const char *before, const Event *event) {
    if (!event->size) return;
    bytes_append_text(words, before);
    display_text(words, event->text, event->size);
}

static void put_frame(Bytes *words, const Event *event) {
    bytes_append_text(words, event->type == EVENT_PUSH ? "→ " : "← ");
    display_text(words, event->name, strlen(event->name));
    put_text(words, "  ", event);
    if (event->resumed) bytes_append_text(words, " resumes");
    if (event->reason && strcmp(event->reason, "return") != 0)
        bytes_printf(words, " %ss", event->reason);
}

static void put_wait(Bytes *words, const Event *event) {
    if (strcmp(event->name, "timer") == 0) {
        bytes_printf(words, "%s starts a timer of %.10g ms", event->label,
                     time_to_ms(event->duration / MICROSECOND * MICROSECOND));
    } else if (strcmp(event->name, "listener") == 0) {
        bytes_append_text(words, "the runtime listens");
        put_text(words, " for ", event);
        return;
    } else {
        bytes_printf(words, "the runtime waits for %s", event->label);
        put_text(words, ": ", event);
    }
    if (event->unref) bytes_append_text(words, ", unref'd");
}

static void put_delay(Bytes *words, const Event *event) {
    const char *verb = !event->wait    ? "steps in:"
                       : event->effect ? "holds back"
                                       : "holds back the result of";
    bytes_printf(words, "◆ the schedule %s %s", verb, event->label);
    if (event->duration) bytes_printf(words, " for %.0f ms", time_to_ms(event->duration));
}

void sentence_for_step(Bytes *words, const Event *event) {
    const char *awaited = event->label ? event->label : "it";
    switch (event->type) {
    case EVENT_THREAD:
        if (event->name)
            bytes_printf(words, "the %s starts", event->name);
        else
            bytes_printf(words, "worker %" PRIu64 " starts", event->id);
        break;
    case EVENT_THREAD_END:
        bytes_append_text(words, event->is_server ? "the server ends" : "the worker ends");
        break;
    case EVENT_WAIT:
        put_wait(words, event);
        break;
    case EVENT_WAIT_REF:
        bytes_printf(words, "%s %s the loop alive", awaited,
                     event->unref ? "no longer keeps" : "now keeps");
        break;
    case EVENT_WAIT_END:
        bytes_printf(words, "the runtime stops waiting for %s", awaited);
        break;
    case EVENT_ENQUEUE:
        put_task(words, event);
        bytes_printf(words, " joins %sthe %s queue", event->front ? "the front of " : "",
                     event->name);
        break;
    case EVENT_START:
        bytes_append_text(words, "run ");
        put_task(words, event);
        break;
    case EVENT_CANCEL:
        put_task(words, event);
        bytes_append_text(words, " leaves its queue without running");
        break;
    case EVENT_PUSH:
    case EVENT_POP:
        put_frame(words, event);
        break;
    case EVENT_THROW:
        bytes_append_text(words, event->size ? "✗ throws" : "✗ an exception is thrown");
        put_text(words, " ", event);
        break;
    case EVENT_MISSED:
        bytes_append_text(words, "'");
        display_text(words, event->name, strlen(event->name));
        bytes_append_text(words, "' was emitted before it had this listener");
        break;
    case EVENT_BLOCK:
        bytes_printf(words, "%s blocks the thread for %.2f ms", event->label,
                     time_to_ms(event->duration));
        break;
    case EVENT_DELAY:
        put_delay(words, event);
        break;
    default:
        put_text(words, "warning: ", event);
    }
}

const char *sentence_for_job(const Event *start) {
    static const struct {
        const char *reason, *sentence;
    } jobs[] = {
        {"adopt", "(a promise was resolved with another: this first job calls that one's then)"},
        {"follow", "(the other promise has settled: this second job passes its result on)"},
        {"pass", "(it has no callback for this result, and only passes it on)"},
    };
    for (size_t i = 0; i < countof(jobs) && start->reason; i++)
        if (strcmp(jobs[i].reason, start->reason) == 0) return jobs[i].sentence;
    bool is_untraced = start->label && strcmp(start->label, "promise job") == 0;
    return is_untraced ? "(it runs code that is built in, or a package's)" : NULL;
}

void sentence_for_ending(Bytes *words, Ending ending, int exit_code) {
    if (ending == ENDING_FINISHED)
        bytes_printf(words, "The program ended with exit code %d.", exit_code);
    else
        bytes_printf(words, "The program was stopped here (%s).", ending_name(ending));
}
