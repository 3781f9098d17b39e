#include "observe/trace/uncaught.h"

#include "engine/bind/values.h"
#include "engine/errors/throw_site.h"
#include "observe/trace/sources.h"
#include "observe/trace/values/names.h"
#include "observe/trace/values/preview.h"

void uncaught_record(EngineHooks *hooks, JSValueConst error) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    JSContext *ctx = trace->engine->ctx;
    int interrupt_counter = JS_PauseInterrupts(ctx);
    Bytes text = {0};
    if (trace->previewer && trace->recorder->options.values)
        name_thrown_value(previewer_peeker(trace->previewer), error, &text);
    JS_ResumeInterrupts(ctx, interrupt_counter);

    const Site *site = throw_site_find(ctx, error);
    const char *file = site ? JS_AtomToCString(ctx, site->file) : NULL;
    if (site && !file) discard_exception(ctx);
    Position position = file ? sources_locate(trace, file, site->place.line) : (Position){0};
    if (recorder_lock(trace->recorder)) {
        thread_trace_add(trace, &(Event){.type = EVENT_UNCAUGHT,
                                         .text = text.data,
                                         .size = text.size,
                                         .cause.position = position,
                                         .fatal = trace->engine->stopped});
        recorder_unlock(trace->recorder);
    }
    JS_FreeCString(ctx, file);
    bytes_free(&text);
}
