/* Requests to the page's own origin, on their way. A real one is slower than the tasks that are
 * ready, but gyre does not wait on purpose: it arrives once nothing is ready, or after a moment. */
#ifndef GYRE_BROWSER_LOADER_DOWNLOADS_H
#define GYRE_BROWSER_LOADER_DOWNLOADS_H

#include "browser/loop/state.h"

/* Set up with task_init() on zeroed memory. */
typedef struct Download {
    Task arrival;
    Source source;
    Time requested;
} Download;

/* `label` is static. */
void download_start(Browser *browser, Download *download, const char *label, const char *url);
/* When it has arrived, or is no longer wanted. */
void download_end(Loop *loop, Download *download);

void downloads_let_arrive(Browser *browser);

#endif
