/* What each part of gyre keeps for one engine; see engine_state(). */
#include <stdlib.h>
#include <string.h>

#include "engine/core/engine.h"

static EngineState *states_of(const Engine *engine, size_t *count) {
    *count = engine->states.size / sizeof(EngineState);
    return (EngineState *)engine->states.data;
}

static void *add_state(Engine *engine, const StateType *type) {
    EngineState state = {type, calloc(1, type->size ? type->size : 1)};
    size_t index = engine->states.size / sizeof state;
    if (state.data) bytes_append(&engine->states, &state, sizeof state);
    if (!state.data || engine->states.failed) {
        engine->states.failed = false;
        free(state.data);
        JS_ThrowOutOfMemory(engine->ctx);
        return NULL;
    }
    bool ready = !type->init || type->init(engine->ctx, state.data);

    /* States are closed from last to first. `init` may have made other states that this one depends
     * on, so this one moves behind them. */
    size_t count;
    EngineState *states = states_of(engine, &count);
    memmove(&states[index], &states[index + 1], (count - index - 1) * sizeof state);
    states[count - 1] = (EngineState){ready ? type : NULL, state.data};
    if (ready) return state.data;

    /* If `init` has looked this state up, the cache still has it. */
    memset(engine->recent_states, 0, sizeof engine->recent_states);
    if (type->close) type->close(engine->ctx, state.data);
    return NULL;
}

static void *find_state(Engine *engine, const StateType *type) {
    size_t count;
    const EngineState *states = states_of(engine, &count);
    for (size_t i = 0; i < count; i++)
        if (states[i].type == type) return states[i].data;
    return add_state(engine, type);
}

void *engine_state(JSContext *ctx, const StateType *type) {
    Engine *engine = engine_of(ctx);
    EngineState *recent =
        &engine->recent_states[(uintptr_t)type / sizeof *type % RECENT_STATE_COUNT];
    if (recent->type == type) return recent->data;
    void *data = find_state(engine, type);
    if (data) *recent = (EngineState){type, data};
    return data;
}

void engine_close_states(Engine *engine) {
    if (!engine->ctx) return;
    engine_halt(engine);
    size_t count;
    for (size_t i = engine->states.size / sizeof(EngineState); i-- > 0;) {
        EngineState state = states_of(engine, &count)[i];
        if (state.type && state.type->close) state.type->close(engine->ctx, state.data);
    }
}

void engine_free_states(Engine *engine) {
    size_t count;
    EngineState *states = states_of(engine, &count);
    for (size_t i = 0; i < count; i++)
        free(states[i].data);
    bytes_free(&engine->states);
}
