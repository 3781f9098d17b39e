/* The one chooser: every decision that the real host leaves to chance. One chooser serves a loop
 * and all its workers. Hosts and producers reach it through loop.h and source.h. */
#ifndef GYRE_LOOP_CHOOSER_H
#define GYRE_LOOP_CHOOSER_H

#include "loop/decider.h"
#include "loop/source.h"

typedef struct Chooser Chooser;

#define NO_TIMER INT64_C(-1)

typedef struct ChooserType {
    /* Threads. `attach` is called on the thread that makes the loop, `enter` on a worker's own
     * thread before it runs anything, and `detach` as the last act of a loop's thread. */
    bool (*attach)(Chooser *chooser, Loop *loop);
    void (*enter)(Chooser *chooser, Loop *loop);
    void (*detach)(Chooser *chooser, Loop *loop);
    void (*busy)(Chooser *chooser, Loop *loop); /* script has been running for a while */
    void (*wake)(Chooser *chooser, Loop *loop); /* from any thread */
    void (*sleep)(Chooser *chooser, Loop *loop, Time deadline);

    Time (*now)(Chooser *chooser, Loop *loop, Time timer_duration); /* or NO_TIMER */
    Time (*peek)(const Chooser *chooser);
    Time (*since_epoch)(Chooser *chooser, Loop *loop);
    void (*elapse)(Chooser *chooser, Loop *loop, Time duration);
    void (*random)(Chooser *chooser, Loop *loop, void *bytes, size_t size);
    bool (*choose)(Chooser *chooser, Loop *loop, const char *label);

    void (*block)(Chooser *chooser, Loop *loop);                       /* a blocking call begins */
    void (*await)(Chooser *chooser, Loop *loop, const Source *source); /* `awaited` has changed */
    void (*submit)(Chooser *chooser, Loop *loop, Operation *operation);
    void (*deliver)(Chooser *chooser, Loop *loop, const Source *source, Task *task);
    void (*poll)(Chooser *chooser, Loop *loop, Time deadline);

    void (*drop_held)(Chooser *chooser, Loop *loop);

    void (*free)(Chooser *chooser);
} ChooserType;

struct Chooser {
    const ChooserType *type;
    bool is_virtual;  /* time and random numbers are made up, and threads take turns */
    Decider *decider; /* NULL unless it searches or replays */
};

/* Leaves everything to the machine. NULL when out of memory. */
Chooser *real_chooser_new(void);
/* Leaves nothing to it. Takes the usual way at every decision, unless there is a `decider`. */
Chooser *virtual_chooser_new(Decider *decider);

#endif
