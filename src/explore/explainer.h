/* The observer of a run that explains. It fills a Recording. */
#ifndef GYRE_EXPLORE_EXPLAINER_H
#define GYRE_EXPLORE_EXPLAINER_H

#include "explore/record/files.h"

typedef struct Explainer {
    Observer observer;
    Writer writer;
    Origins origins;
    FileRecorder files;
    Time began;
} Explainer;

/* It may begin within a task. It is for one run in a process of its own, and frees nothing. */
void explainer_begin(Explainer *explainer, Engine *engine, Recording *recording);

#endif
