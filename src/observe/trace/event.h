/* What a trace is made of. docs/trace.md says what each type of event means. */
#ifndef GYRE_OBSERVE_TRACE_EVENT_H
#define GYRE_OBSERVE_TRACE_EVENT_H

#include "base/list.h"
#include "loop/clock.h"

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
    X(EVENT_POP, "pop")                                                                            \
    X(EVENT_OUTPUT, "output")                                                                      \
    X(EVENT_BLOCK, "block")                                                                        \
    X(EVENT_DELAY, "delay")                                                                        \
    X(EVENT_WARNING, "warning")

#define EVENT_TYPE_ENUMERATOR(type, name) type,
typedef enum EventType {
    EVENT_TYPES(EVENT_TYPE_ENUMERATOR) EVENT_GAP /* never leaves the journal: see journal.h */
} EventType;

/* All zeroes is unknown. */
typedef struct Position {
    const char *file; /* lasts as long as the trace */
    uint32_t source;
    int line;
} Position;

/* The step that a task or a wait goes back to. */
typedef struct Origin {
    uint64_t task;
    Position position;
    Time time;
    uint32_t thread;
} Origin;

typedef struct Event {
    Link link;
    EventType type;
    uint32_t thread;
    uint32_t depth; /* the open tasks and frames around it */
    Time time;

    uint64_t id; /* of the task, wait, frame, source or worker */
    uint32_t wait;
    const char *name;  /* of the queue, phase, stream, function or source, or the wait's kind */
    const char *label; /* static. For a pop, its reason; for a phase, its name */
    const char *text;  /* `size` bytes. For a push, the arguments in brief */
    size_t size;
    const char *variables, *objects; /* JSON arrays */
    Origin origin;                   /* for events without a cause, only the position */
    Time duration, due;
    size_t heap_used;
    bool front, unref, resumed, effect, markup;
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

/* A copy that owns its strings, to be given to free(). NULL when out of memory. */
Event *event_copy(const Event *event);
/* The bytes that such a copy takes. */
size_t event_footprint(const Event *event);

#endif
