/* The kinds of wait that only hosts have, and the name of every kind. */
#ifndef GYRE_AGENT_WAIT_KINDS_H
#define GYRE_AGENT_WAIT_KINDS_H

#include "loop/wait.h"

#endif
