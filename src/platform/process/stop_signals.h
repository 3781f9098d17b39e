/* Ctrl-C and time limits, for the commands that still have work to do after them. */
#ifndef GYRE_PLATFORM_PROCESS_STOP_SIGNALS_H
#define GYRE_PLATFORM_PROCESS_STOP_SIGNALS_H

#include <stdbool.h>

/* From here on SIGINT, SIGTERM and SIGHUP do not end the process. */
void catch_stop_signals(void);
void release_stop_signals(void);
/* The last of those that has come, or 0. */
int stop_signal(void);

typedef struct Stoppable {
    void (*run)(void *context);
    void (*interrupt)(void *context); /* called on another thread, at most once */
    void *context;
} Stoppable;

/* Catches those signals, and interrupts `work` at one of them, or after `seconds` if above 0.
 * False if it could not be started. */
bool run_until_stopped(const Stoppable *work, double seconds);

/* Such as "Killed". */
const char *signal_description(int number);

#endif
