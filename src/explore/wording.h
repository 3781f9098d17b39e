/* The tasks and the delays of a recording, in the program's terms. */
#ifndef GYRE_EXPLORE_WORDING_H
#define GYRE_EXPLORE_WORDING_H

#include "explore/recording.h"

typedef struct Wording {
    const Recording *run;
    const char *folder; /* files are named from there; may be NULL */
    Bytes *text;        /* every function appends to it */
} Wording;

/* "lib/a.js" */
void word_file(const Wording *wording, Text file);
/* "lib/a.js:12", or "node_modules/b/b.js:3 (from lib/a.js:12)". Either place may be unknown. */
void word_places(const Wording *wording, Place place, Place own_place);
/* "the timer set at a.js:3", "the second `fs.stat` at a.js:7", "the request `GET /buy`" */
void word_task_of(const Wording *wording, const RecordedAccess *access);
/* One line. `other_run` is of another order, and may be NULL. */
void word_lateness(const Wording *wording, const Lateness *lateness, const Recording *other_run);

#endif
