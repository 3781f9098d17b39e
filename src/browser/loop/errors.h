/* An uncaught error is an event at the global object. Unless that is cancelled it is printed, and
 * the exit code becomes 1. The page goes on. */
#ifndef GYRE_BROWSER_LOOP_ERRORS_H
#define GYRE_BROWSER_LOOP_ERRORS_H

#include "browser/loop/state.h"

/* An EnginePolicy's `report`. */
void errors_report(Engine *engine, JSValueConst error);
/* Prints what was thrown, after the words `opening`, and fails the run. */
void errors_print_value(Agent *agent, const char *opening, JSValueConst error);
/* Ends the program over the pending exception, which is no fault of its scripts. */
void errors_give_up(Browser *browser, const char *subject);

#endif
