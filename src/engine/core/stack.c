#include "engine/core/stack.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/bind/objects.h"

static const char frame_prefix[] = "    at ";
static const char builtin_prefix[] = "gyre:";

static bool original_error_init(JSContext *ctx, void *state) {
    *(JSValue *)state = JS_UNDEFINED;
    return true;
}

static void original_error_close(JSContext *ctx, void *state) {
    value_replace(ctx, state, JS_UNDEFINED);
}

static const StateType original_error = {sizeof(JSValue), original_error_init,
                                         original_error_close};

bool stack_init(JSContext *ctx, JSValueConst error_constructor) {
    JSValue *constructor = engine_state(ctx, &original_error);
    if (!constructor) return false;
    if (JS_IsUndefined(*constructor)) *constructor = JS_DupValue(ctx, error_constructor);
    return true;
}

const char *stack_capture(JSContext *ctx) {
    JSValue *constructor = engine_state(ctx, &original_error);
    if (!constructor) return NULL;
    JSValue error = JS_CallConstructor(ctx, *constructor, 0, NULL);
    if (JS_IsException(error)) return NULL;
    const char *backtrace = object_get_text(ctx, error, "stack");
    JS_FreeValue(ctx, error);
    return backtrace;
}

static bool span_is(const char *span, int size, const char *text) {
    return (size_t)size == strlen(text) && memcmp(span, text, (size_t)size) == 0;
}

/* Takes ":NUMBER" off the end of the frame's file; 0 if it is not there. */
static int take_number(StackFrame *frame) {
    int start = frame->file_size;
    while (start > 0 && isdigit((unsigned char)frame->file[start - 1]))
        start--;
    if (start == 0 || start == frame->file_size || frame->file[start - 1] != ':') return 0;
    frame->file_size = start - 1;
    return (int)strtol(frame->file + start, NULL, 10);
}

static void take_lines_above(StackFrame *frame) {
    StackFrame placed = *frame;
    int lines = take_number(&placed), mark_size = (int)strlen(LINES_ABOVE_MARK);
    placed.file_size -= mark_size;
    if (placed.file_size < 0 ||
        !span_is(placed.file + placed.file_size, mark_size, LINES_ABOVE_MARK) ||
        __builtin_add_overflow(frame->line, lines, &placed.line))
        return;
    *frame = placed;
}

/* "NAME (FILE:LINE:COLUMN)", "NAME (native)", or for a syntax error "FILE:LINE:COLUMN". */
static StackFrame frame_parse(const char *start, const char *end) {
    StackFrame frame = {.function = start, .file = start, .file_size = (int)(end - start)};
    const char *open = end[-1] == ')' ? memmem(start, (size_t)(end - start), " (", 2) : NULL;
    if (open) {
        frame.function_size = (int)(open - start);
        frame.file = open + 2;
        frame.file_size = (int)(end - 1 - frame.file);
    }
    if (frame_is_named(&frame, "<anonymous>") || frame_is_named(&frame, "<eval>"))
        frame.function_size = 0;
    if (span_is(frame.file, frame.file_size, "native")) frame.file_size = 0;
    frame.column = take_number(&frame);
    frame.line = take_number(&frame);
    take_lines_above(&frame);
    return frame;
}

bool stack_next_frame(const char **backtrace, StackFrame *frame) {
    for (const char *end; (end = strchr(*backtrace, '\n'));) {
        const char *line = *backtrace;
        *backtrace = end + 1;
        if (strncmp(line, frame_prefix, strlen(frame_prefix)) != 0) continue;
        *frame = frame_parse(line + strlen(frame_prefix), end);
        return true;
    }
    return false;
}

bool frame_is_users(const StackFrame *frame) {
    return frame->file_size > 0 &&
           strncmp(frame->file, builtin_prefix, strlen(builtin_prefix)) != 0;
}

bool frame_is_in_package(const StackFrame *frame) {
    static const char folder[] = "/node_modules/";
    return memmem(frame->file, (size_t)frame->file_size, folder, sizeof folder - 1);
}

bool frame_is_named(const StackFrame *frame, const char *function) {
    return span_is(frame->function, frame->function_size, function);
}
