/* An observer that says what a schedule made late, in the program's terms. */
#ifndef GYRE_EXPLORE_EXPLAINER_H
#define GYRE_EXPLORE_EXPLAINER_H

#include "base/table.h"
#include "engine/engine.h"

enum {
    EXPLANATION_SIZE = 16 * 1024
};

typedef struct Explainer {
    Observer observer;
    char *text;
    Table waits, tasks;                  /* each to the Origin of its wait */
    const struct Origin *running, *last; /* of the current task; of the last one queued or begun */
    size_t origin_count;
    bool stall_is_open;                  /* its sentence lacks what came next */
} Explainer;

/* Writes a line for each delay into `text`, which has EXPLANATION_SIZE bytes and is empty. It is
 * for one run in a process of its own, and frees nothing. */
void explainer_begin(Explainer *explainer, Engine *engine, char *text);

#endif
