/* What a search has found, as text. */
#ifndef GYRE_EXPLORE_REPORT_H
#define GYRE_EXPLORE_REPORT_H

#include "explore/search.h"

/* A line for each thing that keeps the search from being complete, other than its budget. */
void report_notes(const Search *search, Bytes *notes);
/* The outcomes have their tokens. */
void report_json(const Search *search, double seconds, const char *notes, Bytes *json);

#endif
