#include "observe/doctor/unsettled.h"

#include <stdlib.h>

#include "engine/bind/values.h"
#include "engine/core/stack.h"

/* A line that waits for promises. Its tag is its index, from 1. */
typedef struct Waiter {
    JSPromiseWait wait; /* holds the atom of its file */
    Position position;
    uint64_t pending, dropped;
    bool is_raced; /* the loser of a race is often left pending on purpose */
} Waiter;

struct Unsettled {
    JSPromiseWatcher watcher;
    Engine *engine;
    Findings *findings;
    Bytes waiters;
    Table tags; /* by file, line and cause; NO_TAG for a line that is not the program's own */
};

enum {
    NO_TAG = UINT16_MAX + 1
};

static size_t waiter_count(const Unsettled *unsettled) {
    return unsettled->waiters.size / sizeof(Waiter);
}

static Waiter *waiter_of(const Unsettled *unsettled, size_t tag) {
    return (Waiter *)unsettled->waiters.data + tag - 1;
}

static uintptr_t add_waiter(Unsettled *unsettled, const JSPromiseWait *wait) {
    JSContext *ctx = unsettled->engine->ctx;
    if (code_kind(ctx, wait->file) != CODE_PROGRAM || waiter_count(unsettled) == UINT16_MAX)
        return NO_TAG;
    const char *file = JS_AtomToCString(ctx, wait->file);
    bool is_own = file && !frame_is_in_package(&(StackFrame){.file = file});
    Waiter *waiter = is_own ? bytes_extend(&unsettled->waiters, sizeof *waiter) : NULL;
    if (waiter) {
        *waiter =
            (Waiter){*wait, file_names_position(&unsettled->findings->files, file, wait->line)};
        JS_DupAtom(ctx, wait->file);
    }
    JS_FreeCString(ctx, file);
    return waiter ? waiter_count(unsettled) : NO_TAG;
}

static uint16_t on_begin(JSPromiseWatcher *watcher, const JSPromiseWait *wait) {
    Unsettled *unsettled = container_of(watcher, Unsettled, watcher);
    uint64_t key = (uint64_t)wait->file << 40 ^ (uint64_t)wait->line << 16 ^ wait->cause;
    uintptr_t tag = (uintptr_t)table_get(&unsettled->tags, key);
    if (!tag) {
        tag = add_waiter(unsettled, wait);
        unsettled->findings->failed |= !table_put(&unsettled->tags, key, (void *)tag);
    }
    if (tag == NO_TAG) return 0;
    waiter_of(unsettled, tag)->pending++;
    return (uint16_t)tag;
}

static void on_end(JSPromiseWatcher *watcher, uint16_t tag, bool is_dropped) {
    Waiter *waiter = waiter_of(container_of(watcher, Unsettled, watcher), tag);
    waiter->pending--;
    waiter->dropped += is_dropped;
}

static void on_race(JSPromiseWatcher *watcher, uint16_t tag) {
    waiter_of(container_of(watcher, Unsettled, watcher), tag)->is_raced = true;
}

static void close_unsettled(JSContext *ctx, void *state) {
    Unsettled *unsettled = state;
    JS_SetPromiseWatcher(unsettled->engine->rt, NULL);
    for (size_t tag = 1; tag <= waiter_count(unsettled); tag++)
        JS_FreeAtom(ctx, waiter_of(unsettled, tag)->wait.file);
    bytes_free(&unsettled->waiters);
    table_free(&unsettled->tags);
}

Unsettled *unsettled_watch(Engine *engine, Findings *findings) {
    static const StateType type = {.size = sizeof(Unsettled), .close = close_unsettled};
    Unsettled *unsettled = engine_state(engine->ctx, &type);
    if (!unsettled) {
        discard_exception(engine->ctx);
        return NULL;
    }
    *unsettled = (Unsettled){{on_begin, on_end, on_race}, engine, findings};
    JS_SetPromiseWatcher(engine->rt, &unsettled->watcher);
    return unsettled;
}

static uint64_t count_stuck(const Waiter *waiter, bool is_final) {
    return waiter->dropped + (is_final ? waiter->pending : 0);
}

/* Where one function awaits another that is stuck, only the innermost is to blame. */
static bool is_explained(const Unsettled *unsettled, const Waiter *waiter, bool is_final) {
    if (!waiter->wait.cause) return waiter->is_raced;
    const Waiter *cause = waiter_of(unsettled, waiter->wait.cause);
    return cause->is_raced || count_stuck(cause, is_final);
}

void unsettled_report(Unsettled *unsettled, bool is_final) {
    JS_RunGC(unsettled->engine->rt);
    unsettled->findings->failed |= unsettled->waiters.failed;
    for (size_t tag = 1; tag <= waiter_count(unsettled); tag++) {
        const Waiter *waiter = waiter_of(unsettled, tag);
        uint64_t count = count_stuck(waiter, is_final);
        if (!count || is_explained(unsettled, waiter, is_final)) continue;
        findings_add(unsettled->findings,
                     &(Finding){.kind = FINDING_NEVER_SETTLES,
                                .position = waiter->position,
                                .label = waiter->wait.is_await ? "await" : "then",
                                .count = count});
    }
}
