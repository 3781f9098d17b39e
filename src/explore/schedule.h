/* A schedule is the decisions at which a run leaves the usual way. A token is its text. */
#ifndef GYRE_EXPLORE_SCHEDULE_H
#define GYRE_EXPLORE_SCHEDULE_H

#include "base/bytes.h"
#include "loop/strategy.h"

#define DEFAULT_MAX_DELAY_MS 500
#define MAX_DELAY_LIMIT_MS 86400000

enum {
    DEVIATION_LIMIT = 32,
    CHECK_COUNT = 36 * 36
};

/* One decision of a run. */
typedef struct DecisionId {
    uint32_t ordinal; /* among the decisions of its kind, from 0 */
    uint16_t check;   /* of its label: shows whether it is still the same decision */
    uint16_t kind;    /* a DecisionKind */
} DecisionId;

typedef struct Deviation {
    DecisionId id;
    uint32_t way; /* never 0 */
} Deviation;

typedef struct Schedule {
    uint32_t max_delay_ms;
    uint32_t step_limit; /* 0 for none */
    uint32_t reproduced; /* in so many replays of ten, if not in all; it steers nothing */
    bool is_prompt;      /* a real service's answers take no virtual time */
    uint32_t test;       /* the key of a test from whose start decisions are counted, or 0 */
    uint32_t seed;       /* of that test's random numbers; 0 for the usual ones */
    uint32_t count;
    Deviation deviations[DEVIATION_LIMIT]; /* in the order of the run */
} Schedule;

uint16_t check_of_label(const char *label);

/* False if there is no room. */
bool schedule_insert(Schedule *schedule, uint32_t index, Deviation deviation);
void schedule_remove(Schedule *schedule, uint32_t index);
bool schedule_has_same_deviations(const Schedule *a, const Schedule *b);

void schedule_format(const Schedule *schedule, Bytes *token);
/* False unless `token` is exactly what schedule_format() gives for some schedule. */
bool schedule_parse(const char *token, Schedule *schedule);

#endif
