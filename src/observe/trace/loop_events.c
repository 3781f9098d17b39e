#include "observe/trace/loop_events.h"

#include <string.h>

#include "observe/trace/document.h"

static void record_wait(ThreadTrace *trace, const LoopEvent *seen) {
    Recorder *recorder = trace->recorder;
    Cause step = thread_trace_cause(trace);
    const OriginRecord *wait = origins_add_wait(&recorder->origins, seen, &step);
    if (!wait) return;
    bool is_due = seen->deadline && seen->deadline != TIME_NEVER;
    thread_trace_add(trace, &(Event){.type = EVENT_WAIT,
                                     .id = seen->wait,
                                     .name = seen->name,
                                     .label = seen->label,
                                     .text = seen->text,
                                     .size = seen->text ? strlen(seen->text) : 0,
                                     .cause = wait->cause,
                                     .duration = seen->duration,
                                     .due = is_due ? seen->deadline - recorder->began : 0,
                                     .unref = !seen->flag});
}

static void record_enqueue(ThreadTrace *trace, const LoopEvent *seen) {
    Cause step = thread_trace_cause(trace);
    const OriginRecord *task = origins_add_task(&trace->recorder->origins, seen, &step);
    if (!task) return;
    thread_trace_add(trace, &(Event){.type = EVENT_ENQUEUE,
                                     .id = seen->id,
                                     .wait = seen->wait,
                                     .name = seen->name,
                                     .label = task->label,
                                     .cause = task->cause,
                                     .front = seen->flag});
}

static void record_cancel(ThreadTrace *trace, uint64_t id) {
    TaskRecord task;
    origins_take_task(&trace->recorder->origins, id, &task.origin);
    thread_trace_add(trace, &(Event){.type = EVENT_CANCEL,
                                     .id = id,
                                     .name = task.origin.name,
                                     .label = task.origin.label,
                                     .cause = task.origin.cause});
}

/* After an exit the loop drops its tasks and ends its waits. The program did not do that. */
static bool is_winding_down(const ThreadTrace *trace, const LoopEvent *seen) {
    return trace->engine->stopped && seen->type != LOOP_END && seen->type != LOOP_OUTPUT &&
           seen->type != LOOP_BLOCK;
}

static bool is_relaying(const ThreadTrace *trace) {
    const TaskRecord *task = thread_trace_top_task(trace);
    return task && task->is_relay && !trace->frames.size;
}

void loop_events_record(ThreadTrace *trace, const LoopEvent *seen) {
    if (is_winding_down(trace, seen)) return;
    Origins *origins = &trace->recorder->origins;
    const OriginRecord *wait = origins_find_wait(origins, seen->wait);
    Event event = {.name = seen->name,
                   .label = seen->label,
                   .text = seen->text,
                   .size = seen->size,
                   .duration = seen->duration};
    switch (seen->type) {
    case LOOP_WAIT:
        record_wait(trace, seen);
        return;
    case LOOP_ENQUEUE:
        record_enqueue(trace, seen);
        return;
    case LOOP_START:
        document_record_change(trace, true);
        thread_trace_start_task(trace, seen->id);
        return;
    case LOOP_END:
        document_record_change(trace, true);
        thread_trace_end_task(trace);
        return;
    case LOOP_CANCEL:
        record_cancel(trace, seen->id);
        return;
    case LOOP_WAIT_REF:
    case LOOP_WAIT_END:
        event.type = seen->type == LOOP_WAIT_REF ? EVENT_WAIT_REF : EVENT_WAIT_END;
        event.id = seen->wait;
        event.label = wait ? wait->label : NULL;
        event.unref = seen->type == LOOP_WAIT_REF && !seen->flag;
        event.cause.position = thread_trace_frame_position(trace);
        if (seen->type == LOOP_WAIT_END) origins_end_wait(origins, seen->wait);
        break;
    case LOOP_PHASE:
        event.type = EVENT_PHASE;
        event.label = seen->name;
        break;
    case LOOP_OUTPUT:
    case LOOP_BLOCK:
        event.type = seen->type == LOOP_OUTPUT ? EVENT_OUTPUT : EVENT_BLOCK;
        event.cause.position = thread_trace_frame_position(trace);
        event.relayed = is_relaying(trace);
        break;
    case LOOP_DELAY:
        event.type = EVENT_DELAY;
        event.wait = seen->wait;
        event.effect = seen->flag;
        event.cause.position = wait ? wait->cause.position : thread_trace_frame_position(trace);
        break;
    default: /* the end of a delay shows as its task; a thread lasts as long as its engine */
        return;
    }
    thread_trace_add(trace, &event);
}
