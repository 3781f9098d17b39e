/* The `race` of the JSON reports, from which the viewer draws two lanes: see docs/explore.md. */
#ifndef GYRE_EXPLORE_LANES_H
#define GYRE_EXPLORE_LANES_H

#include "explore/conflict_wording.h"

/* `schedules` are those of the two sides. */
void lanes_append_json(const ConflictWording *wording, const Schedule *const schedules[SIDE_COUNT],
                       Bytes *json);

#endif
