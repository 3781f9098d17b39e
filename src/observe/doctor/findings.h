/* What the doctor has found. */
#ifndef GYRE_OBSERVE_DOCTOR_FINDINGS_H
#define GYRE_OBSERVE_DOCTOR_FINDINGS_H

#include "observe/origins/sighting.h"

enum {
    DETAIL_SIZE = 64
};

typedef enum FindingKind {
    FINDING_ERROR,
    FINDING_NEVER_SETTLES,
    FINDING_LONG_TASK,
    FINDING_BLOCKING_CALL,
    FINDING_STARVATION,
    FINDING_KEEPS_ALIVE
} FindingKind;

/* Occurrences with the same kind, position and label are counted in one finding. */
typedef struct Finding {
    Link link;
    FindingKind kind;
    Position position;     /* unknown only if the program has no script */
    const char *label;     /* static: the API, or the kind of task */
    Position origin;       /* where the task was asked for; may be unknown */
    const char *wait_kind; /* static; for what keeps the loop alive */
    char detail[DETAIL_SIZE];
    uint64_t count;
    uint64_t steps; /* of the longest chain */
    Time longest;
    bool endless; /* it had not ended when the program was stopped */
} Finding;

typedef struct Findings {
    FileNames files;
    Table by_key;
    Position program; /* where it begins: blamed if no better line was seen */
    Link list;        /* see findings_add() */
    bool failed;      /* memory ran out, so some may be missing */
} Findings;

void findings_init(Findings *findings);
void findings_free(Findings *findings);
/* Puts `made`, a result of malloc(), in the table and returns it. When out of memory, frees it,
 * sets `failed` and returns NULL. */
void *findings_keep(Findings *findings, Table *table, uint64_t key, void *made);
/* Errors and promises that never settle go first, and the rest in the order found. */
void findings_add(Findings *findings, Finding *finding);
void findings_remove_kind(Findings *findings, FindingKind kind);

#endif
