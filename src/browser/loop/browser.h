/* The host `browser`. */
#ifndef GYRE_BROWSER_LOOP_BROWSER_H
#define GYRE_BROWSER_LOOP_BROWSER_H

#include "agent/agent.h"

#define PAGE_ORIGIN "http://localhost"

extern const Host browser_host;

/* The root of the origin (see resource.h), and the URL of the page or of the worker's script. */
const char *browser_folder(const Agent *agent);
const char *browser_url(const Agent *agent);
/* Sets both, for a worker. False when out of memory. */
bool browser_set_address(Agent *agent, const char *folder, const char *url);

/* What becomes of an error that no `error` listener cancelled; a page prints it. The strings last
 * for the call. */
typedef struct UncaughtError {
    const char *message, *filename;
    int line, column;
} UncaughtError;
void browser_set_error_sink(Agent *agent, void (*sink)(Agent *agent, const UncaughtError *error));
/* Fires a cancelable ErrorEvent at `target`, and then, unless that is cancelled, treats the error
 * as this agent's own: how a worker's error reaches its parent. */
void browser_forward_error(Agent *agent, JSValueConst target, const UncaughtError *error);

#endif
