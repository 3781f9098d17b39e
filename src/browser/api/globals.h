/* The global object of a page, and of a worker. */
#ifndef GYRE_BROWSER_API_GLOBALS_H
#define GYRE_BROWSER_API_GLOBALS_H

#include "browser/loop/state.h"

bool browser_globals_install(Browser *browser);

#endif
