/* What every fuzz target defines. libFuzzer calls it, or else replay.c. */
#ifndef GYRE_TESTS_FUZZ_H
#define GYRE_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert(), in every kind of build. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (condition) break;                                                                      \
        fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);              \
        abort();                                                                                   \
    } while (0)

#endif
