/* Compares two recordings of one program, to find what the tasks that changed places both touched. */
#ifndef GYRE_EXPLORE_CONFLICTS_H
#define GYRE_EXPLORE_CONFLICTS_H

#include "base/table.h"
#include "explore/recording.h"

enum {
    CONFLICT_LIMIT = 3
};

typedef enum Side {
    SIDE_FAILING,
    SIDE_PASSING,
    SIDE_COUNT
} Side;

/* Two accesses to one thing, of which at least one writes. Each is given for both sides, and is
 * NULL on a side where it does not happen. */
typedef struct Conflict {
    const RecordedAccess *first[SIDE_COUNT], *second[SIDE_COUNT]; /* in the order of the failing run */
    const RecordedAccess *witness[SIDE_COUNT];                    /* a read that the order changes */
    unsigned rank;                                        /* lower is likelier to be the cause */
} Conflict;

/* Set `runs`, and zero the rest. */
typedef struct Comparison {
    const Recording *runs[SIDE_COUNT];
    Table accesses[SIDE_COUNT];         /* by their ids */
    Conflict conflicts[CONFLICT_LIMIT]; /* the likeliest first */
    size_t count;
} Comparison;

/* False when out of memory. Free it either way. */
bool comparison_find_conflicts(Comparison *comparison);
void comparison_free(Comparison *comparison);

/* It goes by the two lines, so it is the same whichever schedule has shown the conflict. */
uint64_t conflict_id(const Comparison *comparison, const Conflict *conflict);
/* The same access on that side, or NULL. Takes NULL. */
const RecordedAccess *comparison_find(const Comparison *comparison, Side side, const RecordedAccess *access);
/* Whether two accesses of one run touch the same thing, or one touches a part of the other's. */
bool accesses_overlap(const Recording *run, const RecordedAccess *a, const RecordedAccess *b);

#endif
