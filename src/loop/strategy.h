/* The points at which a real host could have gone another way. The virtual scheduler knows which
 * ways are legal; a strategy (the explorer, or a replay) only picks among them, by number. */
#ifndef GYRE_LOOP_STRATEGY_H
#define GYRE_LOOP_STRATEGY_H

#include "loop/wait.h"

/* A token numbers the decisions of each kind apart. So a new sort of decision needs a new kind, or
 * stored tokens would change their meaning. */
typedef enum DecisionKind {
    DECISION_RESULT, /* a result reaches the loop late */
    DECISION_EFFECT, /* a file operation takes effect late; its result is decided next */
    DECISION_STALL,  /* time passes just before the clock is read */
    DECISION_CHOICE, /* one of a few ways, such as which thread runs next */
    DECISION_NUMBER, /* Math.random() gives another number */
    DECISION_VALUE,  /* a value that the host leaves open: a held buffer's bytes, the time of day */
    DECISION_ACTION, /* a page's user acts sooner, or pauses in typing */
    DECISION_FRAME,  /* a frame comes at another moment of a refresh */
    DECISION_WHOLE_FILE, /* whole files take one trip to the pool, or one is seen half written */
    DECISION_UNLISTED,   /* a stall passes a deadline that is in no list of timers */
    DECISION_TIMER_RUN,  /* more of a page's timers run while another task is waiting */
    DECISION_KIND_COUNT
} DecisionKind;

/* A decision's alternatives are its ways, and way 0 is always the usual one. For a result, way N
 * lets N polls or other results go first; for an effect, N conflicting effects. WAY_LATEST delays
 * for as long as is legal, which is also the only way to learn how many ways there are. */
#define WAY_LATEST UINT32_MAX

static inline bool kind_is_delay(DecisionKind kind) {
    return kind == DECISION_RESULT || kind == DECISION_EFFECT;
}

static inline bool kind_is_stall(DecisionKind kind) {
    return kind == DECISION_STALL || kind == DECISION_UNLISTED;
}

typedef struct Decision {
    DecisionKind kind;
    const char *label;
    uint32_t unusual_ways; /* how many there are; unknown for a delay */
    bool is_replay_only;   /* a token may name it, but a search does not try it */
    uint32_t ticket;       /* the strategy's own number for it, handed back to `passed` */
} Decision;

/* What has gone ahead of something that is late. */
typedef enum Passer {
    PASSER_STEP,    /* a poll, or another result */
    PASSER_CONFLICT /* an effect that may touch the same file */
} Passer;

/* What a run tells its strategy. */
typedef enum Note {
    NOTE_TOUCH,    /* the program is about to affect, or depend on, something outside its heap */
    NOTE_OUTSIDE,  /* it depends on `label`, which no schedule controls */
    NOTE_UNVARIED, /* it uses `label`, whose other values the search does not try */
    NOTE_SERVICE,  /* it sends something to a real service */
    NOTE_STUCK,    /* the loop is alive, but nothing in this process will ever wake it */
    NOTE_REFUSED_CONNECTION, /* a connection to `label` would have left the machine */
    NOTE_UNSEEN_CHANGE /* it starts a child, which cannot see its change to the file `label` */
} Note;

/* A run's length is measured in steps, which are the same on any machine. A step is about a
 * microsecond or two of work. An interrupt poll comes after 10,000 calls or jumps of the engine. */
enum {
    STEPS_PER_TURN = 1,
    STEPS_PER_TASK = 1,
    STEPS_PER_BLOCKING_CALL = 2, /* output and file operations too */
    STEPS_PER_INTERRUPT_POLL = 100,
    JOBS_PER_STEP = 4
};

/* Called by whichever thread has the turn. */
typedef struct Strategy {
    uint32_t (*decide)(struct Strategy *strategy, Decision *decision);
    /* Something has gone ahead of what that decision made late. */
    void (*passed)(struct Strategy *strategy, uint32_t ticket, Passer passer);
    /* Adds to the run's steps, so that one which never ends can be stopped. */
    void (*charge)(struct Strategy *strategy, uint32_t steps);
    void (*note)(struct Strategy *strategy, Note note, const char *label);
    Time max_delay;               /* of each result, and of all stalls together */
    unsigned more_stalling_reads; /* of the clock in a row, beyond the usual two */
    bool is_prompt;               /* a real service's answers take no virtual time */
    /* Whether the code that is running reads the clock and Math.random() without that being a
     * decision, as a test runner does. May be NULL. */
    bool (*is_exempt)(struct Strategy *strategy, Loop *loop);
} Strategy;

#endif
