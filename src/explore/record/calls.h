/* What a call means for what tasks share: the program's own functions show their accesses, but
 * those of collections, emitters, promises and other built-in objects do not. */
#ifndef GYRE_EXPLORE_RECORD_CALLS_H
#define GYRE_EXPLORE_RECORD_CALLS_H

#include "explore/record/heap.h"

void calls_record(HeapRecorder *heap, const JSAccess *access, Author caller);

#endif
