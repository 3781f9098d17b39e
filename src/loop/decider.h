/* The points at which a real host could have gone another way. The virtual chooser knows which ways
 * are legal; a decider (the explorer, or a replay) only picks among them, by number. */
#ifndef GYRE_LOOP_DECIDER_H
#define GYRE_LOOP_DECIDER_H

#include "loop/wait.h"

typedef enum DecisionKind {
    DECISION_RESULT, /* a result reaches the loop late */
    DECISION_EFFECT, /* a file operation takes effect late */
    DECISION_STALL,  /* time passes just before the clock is read */
    DECISION_CHOICE, /* one of a few ways, such as which thread runs next */
    DECISION_KIND_COUNT
} DecisionKind;

/* Way 0 is always the usual one. For a result or an effect, way N is to let N steps go first: the
 * last landing point is only known by trying WAY_LATEST. */
#define WAY_LATEST UINT32_MAX

typedef struct Decision {
    DecisionKind kind;
    const char *label;
    uint32_t unusual_ways; /* of a stall or a choice */
    uint32_t wait;         /* the observer's name for what may be late */
    bool outside;          /* the result comes from beyond this process */
    uint32_t ticket;       /* set by the decider, and handed back to `landed` */
} Decision;

/* Called by whichever thread has the turn. */
typedef struct Decider {
    uint32_t (*decide)(struct Decider *decider, Loop *loop, Decision *decision);
    /* What was made late has now happened, after `steps` others. */
    void (*landed)(struct Decider *decider, Loop *loop, uint32_t ticket, uint32_t steps);
    /* A turn or an interrupt poll has passed: the measure of a run that does not end. */
    void (*step)(struct Decider *decider, Loop *loop);
    Time max_delay;
} Decider;

#endif
