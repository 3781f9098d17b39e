/* From the file that gyre is given to a page that is loading. */
#ifndef GYRE_BROWSER_LOADER_PROGRAM_H
#define GYRE_BROWSER_LOADER_PROGRAM_H

#include "agent/agent.h"

/* A Host's `start`. A script gets a blank page, unless there is a page already. */
void program_start(Agent *agent, const Program *program);

#endif
