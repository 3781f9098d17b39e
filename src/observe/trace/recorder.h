/* The observer behind every trace: it turns what a loop and its workers do into events. */
#ifndef GYRE_OBSERVE_TRACE_RECORDER_H
#define GYRE_OBSERVE_TRACE_RECORDER_H

#include "engine/core/engine.h"
#include "observe/trace/journal.h"
#include "observe/trace/ledger.h"

typedef struct RecorderOptions {
    uint64_t max_events; /* 0 for no limit */
    bool frames, values, packages;
} RecorderOptions;

typedef struct Recorder {
    Observer observer;
    RecorderOptions options;
    Engine *main_engine;
    Time began;

    pthread_mutex_t lock; /* guards all that follows, and every track's stack and gaps */
    atomic_bool closed;   /* nothing more is recorded */
    Journal journal;
    Ledger ledger;
    Link tracks;
    Bytes source_names; /* char *, by id from 1 */
    uint32_t last_thread;
    uint64_t last_frame;
} Recorder;

/* Then give `observer` to the engine's loop. */
void recorder_init(Recorder *recorder, Engine *engine, Sink *sink, const RecorderOptions *options);
/* Closes what is open on every thread, and passes on the last events. May be called again. */
Ending recorder_close(Recorder *recorder);
/* Once the engines have gone. */
void recorder_destroy(Recorder *recorder);

/* False, and without the lock, if the recorder is closed. */
bool recorder_lock(Recorder *recorder);
/* If the journal has ended meanwhile, closes the recorder and stops the program. */
void recorder_unlock(Recorder *recorder);

/* Keeps a source's name for as long as the trace, and gives its id; 0 when out of memory. */
uint32_t recorder_add_source(Recorder *recorder, const char *name);
Position recorder_position(const Recorder *recorder, uint32_t source, int line);

#endif
