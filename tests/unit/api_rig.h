/* A runtime whose output is kept, for the tests of gyre.h. */
#ifndef GYRE_TESTS_API_RIG_H
#define GYRE_TESTS_API_RIG_H

#include <gyre.h>
#include <pthread.h>
#include <string.h>

#include "base/bytes.h"
#include "unit.h"

typedef struct Rig {
    gyre_runtime *runtime;
    pthread_mutex_t lock; /* workers print too */
    Bytes output;
} Rig;

#define for_each_host(host) for (gyre_host host = GYRE_HOST_NODE; host <= GYRE_HOST_BROWSER; host++)

static inline void rig_keep_output(void *context, gyre_stream stream, const char *text,
                                   size_t size) {
    Rig *rig = context;
    pthread_mutex_lock(&rig->lock);
    bytes_append(&rig->output, text, size);
    pthread_mutex_unlock(&rig->lock);
}

/* NULL on failure. */
static inline gyre_runtime *rig_open(Rig *rig, gyre_options options) {
    *rig = (Rig){.lock = PTHREAD_MUTEX_INITIALIZER};
    options.write = rig_keep_output;
    options.write_context = rig;
    gyre_new(&options, &rig->runtime);
    return rig->runtime;
}

static inline gyre_status rig_load(Rig *rig, const char *script) {
    return gyre_load_text(rig->runtime, "test.js", script, strlen(script));
}

static inline void rig_close(Rig *rig) {
    gyre_free(rig->runtime);
    bytes_free(&rig->output);
}

/* Checks what has been printed since the last check. */
#define assert_printed(rig, expected)                                                              \
    do {                                                                                           \
        assert_string_equal(bytes_text(&(rig)->output), expected);                                 \
        bytes_truncate(&(rig)->output, 0);                                                         \
    } while (0)

#endif
