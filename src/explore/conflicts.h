/* Compares two recordings of one program, to find what two tasks that changed places both touch. */
#ifndef GYRE_EXPLORE_CONFLICTS_H
#define GYRE_EXPLORE_CONFLICTS_H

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
    /* These two are named by their order in the failing run. */
    const RecordedAccess *first[SIDE_COUNT], *second[SIDE_COUNT];
    const RecordedAccess *witness[SIDE_COUNT]; /* what shows that the order matters */
    unsigned rank;                             /* lower is likelier to be the cause */
} Conflict;

/* Set `runs`, and zero the rest. */
typedef struct Comparison {
    const Recording *runs[SIDE_COUNT];
    uint32_t *partners[SIDE_COUNT];     /* for each access, the same one in the other run, or 0 */
    Conflict conflicts[CONFLICT_LIMIT]; /* the likeliest first */
    size_t count;
} Comparison;

/* False when out of memory. Free it either way. */
bool comparison_find_conflicts(Comparison *comparison);
void comparison_free(Comparison *comparison);

/* It goes by the two lines, so it is the same whichever schedule has shown the conflict. */
uint64_t conflict_id(const Comparison *comparison, const Conflict *conflict);
/* The same access in the other run, or NULL. Takes NULL. */
const RecordedAccess *comparison_partner(const Comparison *comparison, Side side,
                                         const RecordedAccess *access);

#endif
