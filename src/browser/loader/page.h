/* Loading a page: parsing, deferred scripts, DOMContentLoaded and load. */
#ifndef GYRE_BROWSER_LOADER_PAGE_H
#define GYRE_BROWSER_LOADER_PAGE_H

#include "browser/dom/builder.h"
#include "browser/loader/downloads.h"

typedef enum Stage {
    STAGE_BLANK, /* no program has been started */
    STAGE_PARSING,
    STAGE_PARSED,
    STAGE_DEFERRED_SCRIPTS,
    STAGE_LAST_SCRIPTS,
    STAGE_LOAD_EVENT,
    STAGE_LOADED
} Stage;

typedef struct Page {
    Stage stage;
    Bytes html;
    Builder builder;
    Download next_step; /* a plain task, unless the end of the page is late */

    /* See scripts.h. A script is in one of these four lists until it has run. */
    Link blocking, deferred, in_order, as_they_come;
    size_t assets_awaited; /* see assets.h */
} Page;

bool page_install(Browser *browser, const DomHooks *hooks);
/* Goes as far as the scripts that have arrived allow. Inside a task. */
void page_advance(Browser *browser);
/* The same from a task of its own. */
void page_advance_later(Browser *browser);

#endif
