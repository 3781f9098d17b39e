/* Holds every engine to what a page can give it. The linker sends the calls of NAME to __wrap_NAME,
 * and those of __real_NAME to the engine's own. */
#include "budget.h"

#include "engine/core/engine.h"
#include "host.h"

void __real_JS_SetMaxStackSize(JSRuntime *rt, size_t size);
void __real_JS_SetInterruptHandler(JSRuntime *rt, JSInterruptHandler *handler, void *opaque);

static Engine *main_engine; /* NULL once it has been told to stop */
static JSInterruptHandler *engines_handler;

void budget_check(void) {
    Engine *engine = main_engine;
    if (!host_must_stop() || !engine) return;
    main_engine = NULL;
    engine_request_stop(engine);
}

static int on_interrupt_poll(JSRuntime *rt, void *engine) {
    budget_check();
    return engines_handler(rt, engine);
}

void __wrap_JS_SetInterruptHandler(JSRuntime *rt, JSInterruptHandler *handler, void *data) {
    if (!engines_handler) {
        engines_handler = handler;
        main_engine = data;
    }
    /* Any other handler is set later, and calls the one that it replaces. */
    __real_JS_SetInterruptHandler(rt, handler == engines_handler ? on_interrupt_poll : handler,
                                  data);
}

void __wrap_JS_SetMaxStackSize(JSRuntime *rt, size_t size) {
    __real_JS_SetMaxStackSize(rt, size && size < SCRIPT_STACK_LIMIT ? size : SCRIPT_STACK_LIMIT);
}
