/* The format of docs/trace.md, alone or inside the viewer's page. */
#include "observe/trace/json_fields.h"
#include "observe/trace/write/format.h"

/* Generated from viewer/. */
extern const char viewer_page_head[], viewer_page_tail[];

static void put_flag(Bytes *json, const char *key, bool value) {
    json_put_raw(json, key, value ? "true" : NULL);
}

static void put_time(Bytes *json, const char *key, Time time) {
    if (time) json_put_decimal(json, key, time / MICROSECOND);
}

static void put_position(Bytes *json, const Event *event) {
    json_put_number(json, "source", event->cause.position.source);
    json_put_number(json, "line", (uint64_t)event->cause.position.line);
}

static void put_cause(Bytes *json, const Event *event) {
    json_put_number(json, "cause", event->cause.task);
    put_position(json, event);
}

/* Each half is left out if it is the same as in the event's own position. */
static void put_attachment(Bytes *json, const Event *event) {
    Position own = event->cause.position, attached = event->attached;
    if (attached.source != own.source) json_put_number(json, "thenSource", attached.source);
    if (attached.line != own.line) json_put_number(json, "thenLine", (uint64_t)attached.line);
}

static void put_frame_fields(Bytes *json, const Event *event) {
    json_put_text(json, "name", event->name);
    json_put_number(json, "frame", event->id);
    json_put_text(json, "reason", event->reason);
    put_position(json, event);
    put_flag(json, "resumed", event->resumed);
    put_flag(json, "untraced", event->untraced);
    put_flag(json, "calledBack", event->called_back);
    json_put_text(json, "callee", event->callee);
    json_put_raw(json, event->type == EVENT_PUSH ? "args" : "locals", event->variables);
    json_put_raw(json, "objects", event->objects);
}

static void put_fields(Bytes *json, const Event *event) {
    if (event->type == EVENT_PUSH || event->type == EVENT_CALL || event->type == EVENT_POP) {
        put_frame_fields(json, event);
        return;
    }
    json_put_number(json, "id", event->id);
    switch (event->type) {
    case EVENT_SOURCE:
        json_put_text(json, "name", event->name);
        put_position(json, event);
        put_flag(json, "markup", event->markup);
        json_put_span(json, "text", event->text, event->size);
        break;
    case EVENT_THREAD:
        json_put_text(json, "name", event->name);
        json_put_text(json, "host", event->label);
        put_cause(json, event);
        break;
    case EVENT_PHASE:
        json_put_text(json, "name", event->name);
        break;
    case EVENT_WAIT:
        json_put_text(json, "kind", event->name);
        json_put_text(json, "label", event->label);
        json_put_text(json, "detail", event->text);
        put_time(json, "delay", event->duration);
        put_time(json, "due", event->due);
        put_cause(json, event);
        break;
    case EVENT_WAIT_REF:
    case EVENT_WAIT_END:
        put_position(json, event);
        break;
    case EVENT_ENQUEUE:
        json_put_text(json, "queue", event->name);
        json_put_text(json, "label", event->label);
        json_put_number(json, "wait", event->wait);
        put_flag(json, "front", event->front);
        json_put_text(json, "reason", event->reason);
        put_cause(json, event);
        put_attachment(json, event);
        break;
    case EVENT_OUTPUT:
        json_put_text(json, "stream", event->name);
        put_flag(json, "relayed", event->relayed);
        json_put_span(json, "text", event->text, event->size);
        put_position(json, event);
        break;
    case EVENT_BLOCK:
    case EVENT_DELAY:
        json_put_text(json, "label", event->label);
        json_put_span(json, "text", event->text, event->size);
        json_put_number(json, "wait", event->wait);
        put_flag(json, "effect", event->effect);
        put_time(json, "duration", event->duration);
        put_position(json, event);
        break;
    case EVENT_ASSIGN:
        put_position(json, event);
        json_put_raw(json, "values", event->variables);
        json_put_raw(json, "objects", event->objects);
        break;
    case EVENT_DOCUMENT:
        json_put_number(json, "kept", event->kept_lines);
        json_put_number(json, "removed", event->removed_lines);
        json_put_span(json, "text", event->text, event->size);
        put_position(json, event);
        break;
    case EVENT_MISSED:
        json_put_text(json, "name", event->name);
        put_cause(json, event);
        break;
    case EVENT_THROW:
    case EVENT_UNCAUGHT:
    case EVENT_WARNING:
        put_flag(json, "fatal", event->fatal);
        json_put_span(json, "text", event->text, event->size);
        put_position(json, event);
        break;
    default:
        break;
    }
    put_flag(json, "unref", event->unref);
    json_put_number(json, "heapUsed", event->heap_used);
}

/* A `<` can only be inside a string, where it must not end the viewer's <script>. */
static void put_race(Bytes *json, const char *race) {
    json_put_key(json, "race");
    for (; *race; race++) {
        if (*race == '<')
            bytes_append_text(json, "\\u003c");
        else
            bytes_append(json, race, 1);
    }
}

static void begin_json(TraceOutput *output) {
    Bytes *json = &output->text;
    bytes_append_text(json, "{\"version\":1");
    json_put_text(json, "host", output->host);
    json_put_text(json, "program", output->title);
    json_put_raw(json, "virtualTime", output->virtual_time ? "true" : "false");
    if (output->race) put_race(json, output->race);
    json_put_raw(json, "events", "[");
}

FLATTEN static void add_json(TraceOutput *output, const Event *event) {
    Bytes *json = &output->text;
    bytes_append_text(json, output->event_count ? ",\n{\"type\":\"" : "\n{\"type\":\"");
    bytes_append_text(json, event_type_name(event->type));
    bytes_append_text(json, "\"");
    json_put_decimal(json, "time", event->time / MICROSECOND);
    json_put_number(json, "thread", event->thread);
    put_fields(json, event);
    bytes_append_text(json, "}");
}

static void end_json(TraceOutput *output, Ending ending, int exit_code) {
    bytes_printf(&output->text, "\n],\"ending\":\"%s\",\"exitCode\":%d}\n", ending_name(ending),
                 exit_code);
}

static void begin_html(TraceOutput *output) {
    bytes_append_text(&output->text, viewer_page_head);
    begin_json(output);
}

static void end_html(TraceOutput *output, Ending ending, int exit_code) {
    end_json(output, ending, exit_code);
    bytes_append_text(&output->text, viewer_page_tail);
}

const Format json_format = {begin_json, add_json, end_json};
const Format html_format = {begin_html, add_json, end_html};
