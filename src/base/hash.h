#ifndef GYRE_BASE_HASH_H
#define GYRE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. Not for keys that an adversary chooses. */
static inline uint64_t hash_bytes(const char *bytes, size_t size) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
