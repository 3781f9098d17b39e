/* An observer that says what a schedule made late, in the program's terms. */
#ifndef GYRE_EXPLORE_EXPLAINER_H
#define GYRE_EXPLORE_EXPLAINER_H

#include "explore/schedule.h"
#include "explore/wording.h"
#include "observe/origins/sighting.h"

#define NO_EXPLANATION "gyre cannot tell: "

enum {
    EXPLANATION_SIZE = 16 * 1024
};

typedef struct Explainer {
    Observer observer;
    char *text;
    char *folder; /* the working directory at the start; may be NULL */
    Origins origins;
    FileNames files;
    const Origin *running; /* of the current task, or the last one */
    size_t origin_count;
    Lateness latenesses[DEVIATION_LIMIT];
    size_t lateness_count;
    bool has_failed; /* for lack of memory */
} Explainer;

/* Keeps a line for each deviation in `text`, which has EXPLANATION_SIZE bytes, so that it is right
 * however the run ends. It is for one run in a process of its own, and frees nothing. */
void explainer_begin(Explainer *explainer, Engine *engine, char *text);

#endif
