/* A page's server: a second program, with an agent and a thread of its own, under the page's
 * scheduler and on its platform. */
#ifndef GYRE_AGENT_SERVER_H
#define GYRE_AGENT_SERVER_H

#include "agent/agent.h"

typedef struct Server Server;

/* It is to run the file `path` on `host`, and to listen on `port`, or with 0 on one that is free.
 * The rest of its settings are the page's. NULL when out of memory. */
Server *server_new(const Settings *settings, const Host *host, const char *path, int port,
                   size_t stack_size);
/* Once it is stopped. Takes NULL. */
void server_free(Server *server);

/* Runs it on the page's thread until it listens, and then on a thread of its own. If it never
 * listens, the reason is printed and the page is halted. Later calls do nothing. */
void server_start(Server *server, Agent *page);
/* The page has ended. Lets the server end what it is doing, for a moment, and then stops it. */
void server_finish(Server *server);
/* At once, if it is running. Call it before the page's agent is freed. */
void server_stop(Server *server);

/* Where it listens: a numeric host, and a port. */
const char *server_host(const Server *server);
int server_port(const Server *server);
/* Since when it has only waited for others; TIME_NEVER while it has a timer or other work. */
Time server_idle_since(const Server *server);
/* 0 unless it has ended by itself. */
int server_exit_code(const Server *server);

#endif
