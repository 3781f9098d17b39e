/* Why a schedule ends as it does. */
#ifndef GYRE_EXPLORE_EXPLANATION_H
#define GYRE_EXPLORE_EXPLANATION_H

#include "explore/recording.h"

enum {
    REPLAY_COUNT = 10 /* of a schedule whose run depends on something outside */
};

/* All zeroes is none. */
typedef struct Explanation {
    Bytes delays;    /* a line for each deviation */
    Bytes conflicts; /* a line for each, the likeliest cause first */
    Bytes history;   /* of that first one, as the lines of a table */
    Bytes race;      /* the same as JSON, if one of the two orders fails and the other passes */
    Time delay;      /* the longest of the schedule's delays */
    bool is_timed;   /* it has one, and not only choices such as a random number */
    uint64_t cause;  /* the same for failures that have one cause; 0 if it is not known */
    unsigned replays, reproduced; /* 0 unless the run depends on something outside */
} Explanation;

/* One run that explains. */
typedef struct ExplainedRun {
    const Schedule *schedule;
    const Recording *recording;
    bool fails;
} ExplainedRun;

/* `nearest` is a run that ends otherwise, and may be NULL. */
void explanation_fill(Explanation *explanation, const ExplainedRun *run,
                      const ExplainedRun *nearest);
void explanation_give_up(Explanation *explanation, const char *reason);
/* Whether memory ran out. */
bool explanation_has_failed(const Explanation *explanation);
void explanation_free(Explanation *explanation);

/* Lines for people, indented by at least two spaces. */
void explanation_append_text(const Explanation *explanation, Bytes *text);
/* Fields for an object that has one already. */
void explanation_append_json(const Explanation *explanation, Bytes *json);

#endif
