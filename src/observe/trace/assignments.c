#include "observe/trace/assignments.h"

#include "engine/bind/values.h"
#include "observe/trace/sources.h"
#include "observe/trace/values/preview.h"

enum {
    MAX_ASSIGNMENTS = 8 /* between two steps */
};

typedef struct Assignment {
    JSAtom name; /* the running function holds it */
    JSValue before, after;
    int line;
} Assignment;

static Assignment *assignments_of(const ThreadTrace *trace, size_t *count) {
    *count = trace->assignments.size / sizeof(Assignment);
    return (Assignment *)trace->assignments.data;
}

void assignments_add(ThreadTrace *trace, const JSWatchStep *step) {
    JSContext *ctx = trace->engine->ctx;
    size_t count;
    Assignment *all = assignments_of(trace, &count);
    for (size_t i = 0; i < count; i++) {
        if (all[i].name != step->name) continue;
        value_replace(ctx, &all[i].after, JS_DupValue(ctx, step->value));
        all[i].line = step->line;
        return;
    }
    if (count == MAX_ASSIGNMENTS || !trace->recorder->options.values) return;
    Assignment *added = bytes_extend(&trace->assignments, sizeof *added);
    if (added)
        *added = (Assignment){step->name, JS_DupValue(ctx, step->old_value),
                              JS_DupValue(ctx, step->value), step->line};
}

static void record(ThreadTrace *trace, const Assignment *assignment) {
    JSWatchLocal values[] = {{assignment->name, assignment->before},
                             {assignment->name, assignment->after}};
    int interrupt_counter = JS_PauseInterrupts(trace->engine->ctx);
    Preview preview = preview_variables(trace->previewer, values, countof(values), false);
    JS_ResumeInterrupts(trace->engine->ctx, interrupt_counter);
    if (!recorder_lock(trace->recorder)) return;
    Position position =
        sources_position(trace, thread_trace_top_frame(trace)->position, assignment->line);
    thread_trace_add(trace, &(Event){.type = EVENT_ASSIGN,
                                     .cause.position = position,
                                     .variables = preview.variables,
                                     .objects = preview.objects});
    recorder_unlock(trace->recorder);
}

void assignments_record(ThreadTrace *trace) {
    JSContext *ctx = trace->engine->ctx;
    size_t count;
    Assignment *all = assignments_of(trace, &count);
    for (size_t i = 0; i < count; i++) {
        if (!JS_IsSameValue(ctx, all[i].before, all[i].after)) record(trace, &all[i]);
        JS_FreeValue(ctx, all[i].before);
        JS_FreeValue(ctx, all[i].after);
    }
    bytes_truncate(&trace->assignments, 0);
}
