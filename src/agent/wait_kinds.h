/* The kinds of wait that only hosts have, and the name of every kind. */
#ifndef GYRE_AGENT_WAIT_KINDS_H
#define GYRE_AGENT_WAIT_KINDS_H

#include "loop/wait.h"

#define WAIT_IMMEDIATE WAIT_OF_HOST
#define WAIT_FRAME ((WaitKind)(WAIT_OF_HOST + 1))
#define WAIT_IDLE ((WaitKind)(WAIT_OF_HOST + 2))
#define WAIT_USER ((WaitKind)(WAIT_OF_HOST + 3))     /* an action of a page's user */
#define WAIT_EXCHANGE ((WaitKind)(WAIT_OF_HOST + 4)) /* between a page and its server */

/* As traces and reports show them. */
extern const char *const wait_kind_names[WAIT_KIND_COUNT];

static inline const char *wait_kind_name(WaitKind kind) {
    return wait_kind_names[kind];
}

#endif
