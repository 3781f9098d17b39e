/* Records what a schedule makes late, and what goes ahead of it. */
#ifndef GYRE_EXPLORE_RECORD_LATENESSES_H
#define GYRE_EXPLORE_RECORD_LATENESSES_H

#include "explore/record/writer.h"

/* Each takes the loop's event. `named` is the origin of the wait that it names: its `wait`, or else
 * its `id`. */
void latenesses_begin(Writer *writer, Loop *loop, const LoopEvent *event, uint32_t named, Time now);
/* `passer` is the origin of the wait in its `id`. */
void latenesses_end(Writer *writer, const LoopEvent *event, uint32_t passer, Time now);

/* The task answers that wait. */
void latenesses_note_arrival(Writer *writer, uint32_t wait, uint32_t task);
/* Something that the program waited for goes ahead of all that is still late. */
void latenesses_note_passer(Writer *writer, uint32_t task);

#endif
