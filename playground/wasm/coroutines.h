#ifndef GYRE_PLAYGROUND_COROUTINES_H
#define GYRE_PLAYGROUND_COROUTINES_H

#include "platform/posix/lock.h"

/* Entries of the platform's table. */
int coroutine_start(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument);
void coroutine_join(Thread *thread);

#endif
