/* What a trace is made of. docs/trace.md says what each type of event means. */
#ifndef GYRE_OBSERVE_TRACE_EVENT_H
#define GYRE_OBSERVE_TRACE_EVENT_H

#include "observe/origins/origins.h"

#define EVENT_TYPES(X)                                                                             \
    X(EVENT_SOURCE, "source")                                                                      \
    X(EVENT_THREAD, "thread")                                                                      \
    X(EVENT_THREAD_END, "threadEnd")                                                               \
    X(EVENT_PHASE, "phase")                                                                        \
    X(EVENT_WAIT, "wait")                                                                          \
    X(EVENT_WAIT_REF, "waitRef")                                                                   \
    X(EVENT_WAIT_END, "waitEnd")                                                                   \
    X(EVENT_ENQUEUE, "enqueue")                                                                    \
    X(EVENT_START, "start")                                                                        \
    X(EVENT_END, "end")                                                                            \
    X(EVENT_CANCEL, "cancel")                                                                      \
    X(EVENT_PUSH, "push")                                                                          \
    X(EVENT_CALL, "call")                                                                          \
    X(EVENT_ASSIGN, "assign")                                                                      \
    X(EVENT_DOCUMENT, "document")                                                                  \
    X(EVENT_THROW, "throw")                                                                        \
    X(EVENT_UNCAUGHT, "uncaught")                                                                  \
    X(EVENT_MISSED, "missed")                                                                      \
    X(EVENT_POP, "pop")                                                                            \
    X(EVENT_OUTPUT, "output")                                                                      \
    X(EVENT_BLOCK, "block")                                                                        \
    X(EVENT_DELAY, "delay")                                                                        \
    X(EVENT_WARNING, "warning")

#define EVENT_TYPE_ENUMERATOR(type, name) type,
typedef enum EventType {
    EVENT_TYPES(EVENT_TYPE_ENUMERATOR)
} EventType;

typedef struct Event {
    EventType type;
    uint32_t thread;
    bool is_server; /* that thread is the page's server, and no worker */
    uint32_t depth; /* the open tasks and frames around it */
    Time time;

    uint64_t id; /* of the task, wait, frame, source or worker */
    uint32_t wait;
    const char *name;   /* of the queue, phase, stream, function or source, or the wait's kind */
    const char *label;  /* static. For a phase, its name */
    const char *reason; /* static: why a frame leaves, or why a promise job is needed */
    const char *callee; /* static: what a call goes to, unless that is traced */
    const char *text;   /* `size` bytes. For a push, the arguments in brief */
    size_t size;
    const char *variables, *objects; /* JSON arrays */
    Cause cause;                     /* for events without one, only the position */
    Position attached;               /* a reaction's then() */
    Time duration, due;
    size_t heap_used;
    uint32_t kept_lines, removed_lines; /* of the document's outline, before `text` */
    bool front, unref, resumed, untraced, called_back, effect, markup, relayed, fatal;
} Event;

/* Why no more events follow. */
typedef enum Ending {
    ENDING_FINISHED,
    ENDING_MAX_EVENTS,
    ENDING_INTERRUPTED,
    ENDING_OUT_OF_MEMORY,
    ENDING_SINK_FAILED
} Ending;

const char *event_type_name(EventType type);
const char *ending_name(Ending ending);

#endif
