/* Tells which accesses of two runs of one program are the same. */
#ifndef GYRE_EXPLORE_MATCHING_H
#define GYRE_EXPLORE_MATCHING_H

#include "explore/recording.h"

/* Sets, for each access of each run, the index of its partner in the other, or 0. The caller frees
 * both lists. False when out of memory. */
bool matching_find_partners(const Recording *const runs[2], uint32_t *partners[2]);

#endif
