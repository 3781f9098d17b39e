/* One thread's part of a trace: its stack of tasks and frames, and the line that it is on.
 * Every function here is called with the recorder's lock. */
#ifndef GYRE_OBSERVE_TRACE_THREAD_TRACE_H
#define GYRE_OBSERVE_TRACE_THREAD_TRACE_H

#include "engine/core/engine_hooks.h"
#include "engine/modules/source.h"
#include "observe/trace/recorder.h"

/* What is known of a task while it is queued, and while it runs. */
typedef struct TaskRecord {
    OriginRecord origin;
    uint64_t id;
    size_t frames_below; /* the size of `frames` at its start */
    /* Of a promise job. */
    const char *reason; /* static; see docs/trace.md */
    Position attached;  /* its then(), if the program itself called that */
    bool calls_untraced;
    bool is_relay; /* see NOTICE_RELAY */
} TaskRecord;

/* A function on the stack, from when it enters or resumes until it leaves or is suspended. */
typedef struct Frame {
    uint64_t id;
    Position position; /* of its last step */
    size_t name;       /* where that begins in `frame_names` */
    bool is_untraced;  /* the engine reports none of its steps */
    bool is_listening; /* its last call is one that adds a listener */
} Frame;

/* The frame that left the stack in the thread's last step. The engine awaits its operand, or
 * settles a promise with its result, only afterwards. */
typedef struct LeftFrame {
    Position position;
    bool was_outermost;    /* no other script was running */
    int interrupt_counter; /* unchanged until the next call or jump */
} LeftFrame;

/* The page's document as it was last recorded. */
typedef struct TracedDocument {
    Bytes outline;
    bool has_changed;
    Position position; /* of its latest change */
    unsigned checks;   /* of a changed document, since a task last ended */
} TracedDocument;

typedef struct ThreadTrace {
    Link link;
    EngineHooks hooks;
    JSWatcher watcher;
    Recorder *recorder;
    Engine *engine;
    uint32_t thread;
    bool is_server;
    const void *runner; /* the identity of the thread that started the last task */

    Bytes tasks, frames; /* TaskRecord and Frame, outermost first */
    Bytes frame_names;   /* each with its NUL */
    LeftFrame left;
    bool is_unwinding;       /* in the last step, an exception took a frame off the stack */
    const void *last_thrown; /* compared, and never read: it may have been freed */

    /* Only this thread touches these. */
    struct Previewer *previewer;
    Bytes name;        /* of the function that is about to be recorded */
    Bytes assignments; /* see assignments.h */
    TracedDocument document;
    const SourceText *compiling; /* the source that is being compiled */
    uint32_t compiling_id;       /* 0 if that is not traced */
    const char *job_label;       /* of the next job, if gyre itself queues it */
    Time quiet_since; /* by the machine's clock: the first interrupt poll since the last step */
} ThreadTrace;

/* NULL if there is none. */
TaskRecord *thread_trace_top_task(const ThreadTrace *trace);
Frame *thread_trace_top_frame(const ThreadTrace *trace);
/* The line that the top frame is on. */
Position thread_trace_frame_position(const ThreadTrace *trace);
/* The running task, and the line that is the cause of what happens now. */
Cause thread_trace_cause(const ThreadTrace *trace);

void thread_trace_add(ThreadTrace *trace, Event *event);

void thread_trace_start_task(ThreadTrace *trace, uint64_t id);
void thread_trace_end_task(ThreadTrace *trace);
/* `push` has the frame's id, name, position and arguments. */
void thread_trace_push(ThreadTrace *trace, Event *push);
/* `position` may be unknown. */
void thread_trace_pop(ThreadTrace *trace, const char *reason, Position position);

/* Closes the open frames and tasks. May be called from another thread. */
void thread_trace_unwind(ThreadTrace *trace);
void thread_trace_free(ThreadTrace *trace);

#endif
