/* What a schedule has made late, in the program's terms. */
#ifndef GYRE_EXPLORE_WORDING_H
#define GYRE_EXPLORE_WORDING_H

#include "base/bytes.h"
#include "loop/strategy.h"

#define NO_WAIT WAIT_KIND_COUNT

/* Where the program asked for a wait, or for a task that needs none. */
typedef struct Origin {
    WaitKind kind;
    const char *label;
    const char *detail;      /* a path or an address; may be NULL */
    const char *place;       /* "lib/a.js:12"; NULL if it is not known */
    const char *own_place;   /* the nearest one outside node_modules */
    const char *outer_place; /* the furthest, which tells two calls from one place apart */
} Origin;

typedef struct Lateness {
    DecisionKind kind;
    uint32_t wait;
    Origin subject;
    const Origin *other; /* what went ahead of it; for a stall, what came next. May be NULL */
    Time began, duration;
    bool is_over;
} Lateness;

/* Appends one line. */
void lateness_describe(const Lateness *lateness, Bytes *text);

#endif
