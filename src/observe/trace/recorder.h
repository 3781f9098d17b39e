/* The observer behind every trace: it puts the events of a loop and its workers in one order. */
#ifndef GYRE_OBSERVE_TRACE_RECORDER_H
#define GYRE_OBSERVE_TRACE_RECORDER_H

#include "engine/core/engine.h"
#include "observe/trace/event.h"
#include "platform/posix/lock.h"

/* Where the events go. */
typedef struct Sink {
    /* False if it can take no more. */
    bool (*take)(struct Sink *sink, const Event *event);
} Sink;

typedef struct RecorderOptions {
    uint64_t max_events; /* 0 for no limit */
    bool frames, values, packages;
} RecorderOptions;

typedef struct Recorder {
    Observer observer;
    RecorderOptions options;
    Engine *main_engine;
    Time began;
    atomic_uint evaluated_count; /* of the sources from eval() and Function() */

    Lock lock;          /* guards all that follows, and every thread's stack */
    atomic_bool closed; /* nothing more is recorded */
    Sink *sink;
    uint64_t event_count;
    Time last_time;
    Ending ending; /* anything but ENDING_FINISHED stops the program */
    Origins origins;
    Link threads;
    Bytes sources; /* TracedSource, by id from 1 */
    uint32_t last_thread;
    uint64_t last_frame;
} Recorder;

/* The caller then gives `recorder->observer` to the engine's loop. */
void recorder_init(Recorder *recorder, Engine *engine, Sink *sink, const RecorderOptions *options);
/* Closes what is open on every thread. May be called again. */
Ending recorder_close(Recorder *recorder);
/* Once the engines have gone. */
void recorder_destroy(Recorder *recorder);

/* Takes the lock. If the recorder is closed, does not take it, and returns false. */
bool recorder_lock(Recorder *recorder);
/* If the trace has ended meanwhile, closes the recorder and stops the program. */
void recorder_unlock(Recorder *recorder);

/* With the lock. Moves the event's time on, if need be, so that no two events have the same. */
void recorder_add(Recorder *recorder, Event *event);
/* With the lock. The first reason stands. */
void recorder_end(Recorder *recorder, Ending ending);

#endif
