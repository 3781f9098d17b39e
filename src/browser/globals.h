/* The global object of a page, and of a worker. */
#ifndef GYRE_BROWSER_GLOBALS_H
#define GYRE_BROWSER_GLOBALS_H

#include "browser/state.h"

bool browser_globals_install(Browser *browser);

#endif
