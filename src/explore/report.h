/* What a search has found, as text. */
#ifndef GYRE_EXPLORE_REPORT_H
#define GYRE_EXPLORE_REPORT_H

#include "explore/search.h"

/* A line for each doubt. */
void report_doubts(const Doubts *doubts, Bytes *notes);
/* The outcomes have their tokens. */
void report_json(const Search *search, double seconds, const char *notes, Bytes *json);

#endif
