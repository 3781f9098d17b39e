/* The format of docs/trace.md, alone or inside the viewer's page. */
#include <string.h>

#include "trace/write/format.h"

/* Generated from viewer/. */
extern const char viewer_page_head[], viewer_page_tail[];

static void put_key(Bytes *json, const char *key) {
    bytes_append_text(json, ",\"");
    bytes_append_text(json, key);
    bytes_append_text(json, "\":");
}

/* A trace is mostly numbers, and printf would take most of its time. */
static void put_digits(Bytes *json, uint64_t value, size_t at_least) {
    char digits[20];
    size_t count = 0;
    for (; value || count < at_least; value /= 10)
        digits[sizeof digits - ++count] = (char)('0' + value % 10);
    bytes_append(json, digits + sizeof digits - count, count);
}

void json_put_number(Bytes *json, const char *key, uint64_t value) {
    if (!value) return;
    put_key(json, key);
    put_digits(json, value, 1);
}

void json_put_decimal(Bytes *json, const char *key, int64_t thousandths) {
    uint64_t value = thousandths > 0 ? (uint64_t)thousandths : 0;
    put_key(json, key);
    put_digits(json, value / 1000, 1);
    if (value % 1000 == 0) return;
    bytes_append_text(json, ".");
    put_digits(json, value % 1000, 3);
}

void json_put_text(Bytes *json, const char *key, const char *text) {
    if (!text) return;
    put_key(json, key);
    bytes_append_json(json, text, strlen(text));
}

static void put_raw(Bytes *json, const char *key, const char *value) {
    if (!value) return;
    put_key(json, key);
    bytes_append_text(json, value);
}

static void put_flag(Bytes *json, const char *key, bool value) {
    put_raw(json, key, value ? "true" : NULL);
}

static void put_time(Bytes *json, const char *key, Time time) {
    if (time) json_put_decimal(json, key, time / MICROSECOND);
}

static void put_content(Bytes *json, const Event *event) {
    put_key(json, "text");
    bytes_append_json(json, event->text, event->size);
}

static void put_position(Bytes *json, const Event *event) {
    json_put_number(json, "source", event->origin.position.source);
    json_put_number(json, "line", (uint64_t)event->origin.position.line);
}

static void put_origin(Bytes *json, const Event *event) {
    json_put_number(json, "cause", event->origin.task);
    put_position(json, event);
}

static void put_frame_fields(Bytes *json, const Event *event) {
    json_put_text(json, "name", event->name);
    json_put_number(json, "frame", event->id);
    json_put_text(json, "reason", event->label);
    put_position(json, event);
    put_flag(json, "resumed", event->resumed);
    put_raw(json, event->type == EVENT_PUSH ? "args" : "locals", event->variables);
    put_raw(json, "objects", event->objects);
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
        put_content(json, event);
        break;
    case EVENT_THREAD:
        put_origin(json, event);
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
        put_origin(json, event);
        break;
    case EVENT_ENQUEUE:
        json_put_text(json, "queue", event->name);
        json_put_text(json, "label", event->label);
        json_put_number(json, "wait", event->wait);
        put_flag(json, "front", event->front);
        put_origin(json, event);
        break;
    case EVENT_OUTPUT:
        json_put_text(json, "stream", event->name);
        put_content(json, event);
        put_position(json, event);
        break;
    case EVENT_BLOCK:
    case EVENT_DELAY:
        json_put_text(json, "label", event->label);
        json_put_number(json, "wait", event->wait);
        put_time(json, "duration", event->duration);
        put_position(json, event);
        break;
    case EVENT_WARNING:
        put_content(json, event);
        break;
    default:
        break;
    }
    put_flag(json, "unref", event->unref);
    json_put_number(json, "heapUsed", event->heap_used);
}

static void begin_json(Document *document) {
    Bytes *json = &document->text;
    bytes_append_text(json, "{\"version\":1");
    json_put_text(json, "host", document->host);
    json_put_text(json, "program", document->title);
    put_raw(json, "virtualTime", document->virtual_time ? "true" : "false");
    put_raw(json, "events", "[");
}

static void add_json(Document *document, const Event *event) {
    Bytes *json = &document->text;
    bytes_append_text(json, document->event_count ? ",\n{\"type\":\"" : "\n{\"type\":\"");
    bytes_append_text(json, event_type_name(event->type));
    bytes_append_text(json, "\"");
    json_put_decimal(json, "time", event->time / MICROSECOND);
    json_put_number(json, "thread", event->thread);
    put_fields(json, event);
    bytes_append_text(json, "}");
}

static void end_json(Document *document, const char *ending, int exit_code) {
    bytes_printf(&document->text, "\n],\"ending\":\"%s\",\"exitCode\":%d}\n", ending, exit_code);
}

static void begin_html(Document *document) {
    bytes_append_text(&document->text, viewer_page_head);
    begin_json(document);
}

static void end_html(Document *document, const char *ending, int exit_code) {
    end_json(document, ending, exit_code);
    bytes_append_text(&document->text, viewer_page_tail);
}

const Format json_format = {begin_json, add_json, end_json};
const Format html_format = {begin_html, add_json, end_html};
