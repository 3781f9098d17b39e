#include "observe/trace/track.h"

#include <string.h>

static size_t task_depth(const Track *track) {
    return track->tasks.size / sizeof(OpenTask);
}

const OpenTask *track_top_task(const Track *track) {
    size_t depth = task_depth(track);
    return depth ? (const OpenTask *)track->tasks.data + depth - 1 : NULL;
}

static Frame *top_frame(const Track *track) {
    return list_is_empty(&track->frames) ? NULL : container_of(track->frames.prev, Frame, link);
}

uint32_t track_depth(const Track *track) {
    return (uint32_t)task_depth(track) + track->frame_count;
}

Time track_time(const Track *track) {
    return loop_peek_time(&track->engine->loop) - track->recorder->began;
}

Position track_frame_position(const Track *track) {
    const Frame *frame = top_frame(track);
    return frame ? frame->position : (Position){0};
}

Origin track_origin(const Track *track) {
    const OpenTask *task = track_top_task(track);
    return (Origin){.task = task ? task->id : 0,
                    .position = track->position,
                    .time = track->recorder->journal.last_time,
                    .thread = track->thread};
}

void track_append(Track *track, Event *event) {
    event->thread = track->thread;
    event->depth = track_depth(track);
    if (!event->time) event->time = track_time(track);
    journal_add(&track->recorder->journal, event);
}

void track_record(Track *track, Event *event) {
    microtasks_step(track, NULL);
    track_append(track, event);
}

void track_warn(Track *track, const char *text) {
    track_record(track, &(Event){.type = EVENT_WARNING, .text = text, .size = strlen(text)});
}

/* Frames */

static void pop_top_frame(Track *track, const char *reason) {
    Frame *frame = top_frame(track);
    microtasks_step(track, NULL);
    list_remove(&frame->link);
    track->frame_count--;
    frame->leaving = NULL;
    frame->seeks_delegate = false;
    /* What an async function queues by leaving is its own doing, and not its caller's. */
    bool caller_goes_on = frame->kind == FRAME_PLAIN && track->frame_count;
    track->position = caller_goes_on ? track_frame_position(track) : frame->position;
    if (track->recorder->closed || track->engine->stopped) reason = "stop";
    frame->has_yielded = strcmp(reason, "yield") == 0;
    bool is_suspended = frame->has_yielded || strcmp(reason, "await") == 0;
    track_append(track,
                 &(Event){.type = EVENT_POP,
                          .id = frame->id,
                          .name = frame->name,
                          .label = reason,
                          .origin.position = is_suspended ? frame->position : (Position){0}});
}

/* For a frame that has left with no hook to say so. */
static void pop_unseen_frame(Track *track) {
    static const char *const reasons[] = {
        [FRAME_PLAIN] = "return",    /* kept alive by a closure from `eval` */
        [FRAME_ASYNC] = "await",     /* within `with` */
        [FRAME_GENERATOR] = "await", /* an async generator awaits what it returns */
        [FRAME_FILE] = "throw",
    };
    const Frame *frame = top_frame(track);
    pop_top_frame(track, frame->leaving ? frame->leaving : reasons[frame->kind]);
}

static void pop_frames_above(Track *track, const Frame *frame) {
    while (top_frame(track) != frame)
        pop_unseen_frame(track);
}

void track_pop_all_frames(Track *track) {
    pop_frames_above(track, NULL);
}

void track_pop_frame(Track *track, Frame *frame, const char *reason) {
    pop_frames_above(track, frame);
    pop_top_frame(track, reason);
    for (; frame->has_yielded && frame->delegator && frame->delegator == top_frame(track);
         frame = frame->delegator)
        pop_top_frame(track, reason);
}

void frame_dismiss_delegate(Frame *frame) {
    if (frame->delegate) frame->delegate->delegator = NULL;
    frame->delegate = NULL;
    frame->seeks_delegate = false;
}

static void follow_delegation(Track *track, Frame *generator) {
    Frame *top = top_frame(track);
    if (top && top->seeks_delegate) {
        if (generator->delegator) frame_dismiss_delegate(generator->delegator);
        top->seeks_delegate = false;
        top->delegate = generator;
        generator->delegator = top;
    }
    Frame *outer = generator->delegator;
    bool is_asked_for_more = generator->has_yielded || generator->delegate;
    if (!outer || !is_asked_for_more || frame_is_on_stack(outer)) return;
    track_push_frame(track, outer, &(Event){.resumed = true});
    outer->leaving = outer->is_async_delegator ? "await" : "yield";
}

void track_push_frame(Track *track, Frame *frame, Event *push) {
    if (frame->kind == FRAME_GENERATOR) follow_delegation(track, frame);
    while (frame->kind != FRAME_GENERATOR && top_frame(track) && top_frame(track)->leaving)
        pop_unseen_frame(track);
    microtasks_step(track, push->resumed ? "await" : "promise reaction");
    push->type = EVENT_PUSH;
    push->id = frame->id;
    push->name = frame->name;
    push->origin.position = track->position = frame->position;
    track_append(track, push);
    frame->task_depth = task_depth(track);
    list_append(&track->frames, &frame->link);
    track->frame_count++;
}

void track_return_to(Track *track, Frame *frame, int line) {
    frame->position.line = line;
    frame->leaving = NULL;
    frame_dismiss_delegate(frame);
    if (frame_is_on_stack(frame))
        pop_frames_above(track, frame);
    else
        track_push_frame(track, frame, &(Event){.resumed = true});
}

/* Tasks */

void track_start_task(Track *track, Event *start, bool is_job) {
    if (!task_depth(track)) {
        track->runner = pthread_self();
        track->stack_base = (uintptr_t)__builtin_frame_address(0);
    }
    start->type = EVENT_START;
    track_append(track, start);
    OpenTask task = {.id = start->id, .position = start->origin.position, .is_job = is_job};
    bytes_append(&track->tasks, &task, sizeof task);
    if (track->tasks.failed) journal_end(&track->recorder->journal, ENDING_OUT_OF_MEMORY);
    track->position = task.position;
}

void track_end_task(Track *track) {
    if (!task_depth(track)) return;
    while (top_frame(track) && top_frame(track)->task_depth >= task_depth(track))
        pop_unseen_frame(track);
    microtasks_step(track, NULL);
    Event end = {.type = EVENT_END, .id = track_top_task(track)->id};
    /* Another thread's heap is not ours to read, as when the trace is cut short. */
    if (!track->recorder->closed) end.heap_used = JS_GetMemoryUsed(track->engine->rt);
    bytes_truncate(&track->tasks, track->tasks.size - sizeof(OpenTask));
    track_append(track, &end);

    const OpenTask *outer = track_top_task(track);
    track->position = outer && !track->frame_count ? outer->position : track_frame_position(track);
}

void track_unwind(Track *track) {
    while (task_depth(track))
        track_end_task(track);
    track_pop_all_frames(track);
}
