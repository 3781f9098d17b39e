/* What the doctor has found, and the lines of the program that it has looked at. */
#ifndef GYRE_OBSERVE_DOCTOR_FINDINGS_H
#define GYRE_OBSERVE_DOCTOR_FINDINGS_H

#include "base/table.h"
#include "engine/modules/source.h"

typedef struct Site {
    int line;
    char file[];
} Site;

typedef enum FindingKind {
    FINDING_LONG_TASK,
    FINDING_BLOCKING_CALL,
    FINDING_STARVATION,
    FINDING_KEEPS_ALIVE
} FindingKind;

/* Those of one kind, site and label are one finding. */
typedef struct Finding {
    Link link;
    FindingKind kind;
    const Site *site;      /* NULL only if the program has no script */
    const char *label;     /* static: the API, or the kind of task */
    const Site *origin;    /* where the task was asked for; may be NULL */
    const char *wait_kind; /* static; for what keeps the loop alive */
    char detail[64];
    uint64_t count;
    uint64_t steps; /* of the longest chain */
    Time longest;
    bool endless; /* it had not ended when the program was stopped */
} Finding;

typedef struct Findings {
    Table sites, by_key;
    const Site *program; /* where it begins: blamed if no better line was seen */
    Link list;           /* in the order found */
    bool failed;         /* memory ran out, so some may be missing */
} Findings;

/* What the stack says at one moment. */
typedef struct Sighting {
    const Site *site;  /* innermost; outside node_modules if any frame is. May be NULL */
    bool is_loading;   /* the program has called the module loader */
    bool is_top_level; /* the outermost frame is a file's own code, and no callback */
} Sighting;

void findings_init(Findings *findings);
void findings_free(Findings *findings);
/* For each source that is loaded; the first is the program. */
void findings_note_program(Findings *findings, const SourceText *source);
/* Takes some microseconds. */
Sighting findings_look(Findings *findings, JSContext *ctx);
void findings_add(Findings *findings, Finding *finding);
void findings_remove_kind(Findings *findings, FindingKind kind);

#endif
