/* What a request does only where a strategy steers the run. Its steps are then taken on the loop's
 * own thread, so they may use the engine. */
#ifndef GYRE_NODE_FS_UNDER_SEARCH_H
#define GYRE_NODE_FS_UNDER_SEARCH_H

#include "node/fs/request.h"

/* Node's pool uses the program's buffers themselves, at some moment before the callback. So a write
 * may take bytes that were stored after its call, and a read's bytes show before its callback. */
void request_take_late_bytes(Request *request, const Step *step);
void request_give_early_bytes(Request *request);

/* Tells the observer what a step has done. */
void request_announce_step(const Request *request, const Step *step);

#endif
