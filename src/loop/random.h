#ifndef GYRE_LOOP_RANDOM_H
#define GYRE_LOOP_RANDOM_H

#include "loop/loop.h"

/* For Math.random(): a number from 0 up to 1, in units of 2^-64. A strategy may vary it. */
uint64_t loop_random_fraction(Loop *loop);

#endif
