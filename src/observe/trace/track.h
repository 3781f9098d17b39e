/* One thread's part of a trace: its stack of tasks and frames, and the steps taken on it.
 * Every function here is called with the recorder's lock. */
#ifndef GYRE_OBSERVE_TRACE_TRACK_H
#define GYRE_OBSERVE_TRACE_TRACK_H

#include "engine/core/engine_hooks.h"
#include "observe/trace/microtasks.h"
#include "observe/trace/recorder.h"

typedef enum FrameKind {
    FRAME_PLAIN,
    FRAME_ASYNC,
    FRAME_GENERATOR,
    FRAME_FILE
} FrameKind;

/* One call of a function, which may leave the stack and come back. */
typedef struct Frame {
    Link link; /* in the stack, while it is there */
    struct Track *track;
    uint64_t id;
    FrameKind kind;
    Position position;
    size_t task_depth;
    /* In `for await` and `yield*` no hook runs between the call of the iterator and the frame's
     * leaving. It stays, with this reason, until something shows that it has gone. */
    const char *leaving;
    /* The two ends of a `yield*`. The outer generator passes each request on without a hook, so it
     * is put on the stack whenever the inner one comes back from a `yield`. */
    struct Frame *delegate, *delegator;
    bool seeks_delegate, has_yielded, is_async_delegator;
    uint64_t locals_hash;
    char name[];
} Frame;

typedef struct OpenTask {
    uint64_t id;
    Position position; /* of its origin */
    bool is_job;
} OpenTask;

typedef struct Track {
    Link link;
    EngineHooks hooks;
    Recorder *recorder;
    Engine *engine;
    uint32_t thread;
    bool ended;

    Bytes tasks; /* OpenTask, outermost first */
    Link frames;
    uint32_t frame_count;
    Position position; /* of the last step */
    Microtasks microtasks;

    /* As of the start of the outermost task. */
    pthread_t runner;
    uintptr_t stack_base;

    /* Only this thread touches these. */
    struct Instrumenter *instrumenter;
    struct Previewer *previewer;
    Time quiet_since; /* by the machine's clock: the first interrupt poll since the last step */
} Track;

static inline Track *track_of_hooks(EngineHooks *hooks) {
    return container_of(hooks, Track, hooks);
}

static inline bool frame_is_on_stack(const Frame *frame) {
    return !list_is_empty(&frame->link);
}

uint32_t track_depth(const Track *track);
Time track_time(const Track *track);
/* The running task, and the line that it is on. */
Origin track_origin(const Track *track);
/* The line that the top frame is on. */
Position track_frame_position(const Track *track);

/* Records a step: first the microtasks that it reveals, and then the event. */
void track_record(Track *track, Event *event);
/* Only the event; at `event->time`, unless that is 0. */
void track_append(Track *track, Event *event);
void track_warn(Track *track, const char *text);

/* Follows the step's microtasks_step(). `start` has its id, name, label and origin. */
void track_start_task(Track *track, Event *start, bool is_job);
const OpenTask *track_top_task(const Track *track);
void track_end_task(Track *track);

/* `push` has what is particular to this entry: `resumed`, or the arguments. */
void track_push_frame(Track *track, Frame *frame, Event *push);
/* Makes `frame` the top one: it comes back, or those above it turn out to have gone. */
void track_return_to(Track *track, Frame *frame, int line);
/* `frame` is on the stack. */
void track_pop_frame(Track *track, Frame *frame, const char *reason);
/* Ends the `yield*` that it is in, if any. */
void frame_dismiss_delegate(Frame *frame);
void track_pop_all_frames(Track *track);

/* Closes the open frames and tasks. */
void track_unwind(Track *track);

#endif
