/* Chrome's Trace Event Format, which Perfetto opens: tasks and frames are slices, waits are
 * asynchronous slices, and an arrow leads to each task from the step that caused it. */
#include <inttypes.h>

#include "observe/trace/json_fields.h"
#include "observe/trace/write/format.h"

/* Leaves the record open. Thread ids begin at 1, and times are in microseconds. */
static void begin_record(Bytes *json, const char *phase, const char *category, const char *name,
                         uint32_t thread, Time time) {
    bytes_append_text(json, ",\n{\"pid\":1");
    json_put_number(json, "tid", thread + 1);
    json_put_decimal(json, "ts", time);
    json_put_text(json, "ph", phase);
    json_put_text(json, "cat", category);
    json_put_text(json, "name", name);
}

/* A worker has no `name`. */
static void put_thread_name(Bytes *json, uint32_t thread, const char *name) {
    begin_record(json, "M", NULL, "thread_name", thread, 0);
    if (name)
        bytes_printf(json, ",\"args\":{\"name\":\"%s\"}}", name);
    else
        bytes_printf(json, ",\"args\":{\"name\":\"worker %u\"}}", thread);
}

static void put_record(Bytes *json, const char *phase, const char *category, const char *name,
                       const Event *event) {
    begin_record(json, phase, category, name, event->thread, event->time);
    if (event->type == EVENT_WAIT || event->type == EVENT_WAIT_END)
        json_put_number(json, "id", event->id);
    bytes_printf(json, ",\"args\":{\"event\":\"%s\"", event_type_name(event->type));
    if (event->type == EVENT_START) json_put_text(json, "queue", event->name);
    json_put_span(json, "text", event->text, event->size);
    json_put_text(json, "file", event->cause.position.file);
    json_put_number(json, "line", (uint64_t)event->cause.position.line);
    bytes_append_text(json, "}}");
}

static void put_arrow(Bytes *json, const Event *start) {
    if (!start->cause.task) return;
    begin_record(json, "s", "cause", "cause", start->cause.thread, start->cause.time);
    bytes_printf(json, ",\"id\":%" PRIu64 "}", start->id);
    begin_record(json, "f", "cause", "cause", start->thread, start->time);
    bytes_printf(json, ",\"id\":%" PRIu64 ",\"bp\":\"e\"}", start->id);
}

static void put_end(Bytes *json, const Event *event) {
    begin_record(json, "E", NULL, NULL, event->thread, event->time);
    bytes_append_text(json, "}");
    if (!event->heap_used) return;
    begin_record(json, "C", NULL, "heap", event->thread, event->time);
    json_put_number(json, "id", event->thread);
    bytes_printf(json, ",\"args\":{\"bytes\":%zu}}", event->heap_used);
}

static void begin_chrome(TraceOutput *output) {
    Bytes *json = &output->text;
    bytes_append_text(json,
                      "{\"traceEvents\":[\n{\"pid\":1,\"ph\":\"M\",\"name\":\"process_name\"");
    bytes_printf(json, ",\"args\":{\"host\":\"%s\"", output->host);
    json_put_text(json, "name", output->title);
    bytes_append_text(json, "}}");
    put_thread_name(json, 0, "main");
}

static void add_chrome(TraceOutput *output, const Event *event) {
    Bytes *json = &output->text;
    switch (event->type) {
    case EVENT_THREAD:
        put_thread_name(json, (uint32_t)event->id, event->name);
        break;
    case EVENT_START:
        put_record(json, "B", "task", event->label, event);
        put_arrow(json, event);
        break;
    case EVENT_PUSH:
        put_record(json, "B", "frame", event->name, event);
        break;
    case EVENT_END:
    case EVENT_POP:
        put_end(json, event);
        break;
    case EVENT_WAIT:
    case EVENT_WAIT_END:
        put_record(json, event->type == EVENT_WAIT ? "b" : "e", "wait", event->label, event);
        break;
    case EVENT_PHASE:
    case EVENT_OUTPUT:
        put_record(json, "i", event_type_name(event->type), event->name, event);
        break;
    case EVENT_BLOCK:
    case EVENT_DELAY:
        put_record(json, "i", event_type_name(event->type), event->label, event);
        break;
    case EVENT_THROW:
    case EVENT_UNCAUGHT:
    case EVENT_WARNING:
        put_record(json, "i", event_type_name(event->type), event_type_name(event->type), event);
        break;
    default:
        break;
    }
}

static void end_chrome(TraceOutput *output, Ending ending, int exit_code) {
    bytes_printf(&output->text, "\n],\"metadata\":{\"ending\":\"%s\",\"exitCode\":%d}}\n",
                 ending_name(ending), exit_code);
}

const Format chrome_format = {begin_chrome, add_chrome, end_chrome};
