#include "observe/trace/instrument/instrumenter.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "observe/trace/instrument/hooks.h"
#include "observe/trace/track.h"

enum {
    MAX_SOURCE_SIZE = 1 << 20
};

/* An engine of its own, whose loop never turns. The program cannot see or disturb the parser there,
 * and the parser adds nothing to the program's heap or to its virtual time. */
struct Instrumenter {
    Engine engine;
};

void instrumenter_free(Instrumenter *instrumenter) {
    if (!instrumenter) return;
    Engine *engine = &instrumenter->engine;
    engine_close_states(engine);
    engine_free_runtime(engine);
    engine_free_states(engine);
    if (engine->loop.scheduler) engine->loop.scheduler->type->free(engine->loop.scheduler);
    free(instrumenter);
}

static Instrumenter *instrumenter_new(size_t stack_size) {
    Instrumenter *instrumenter = calloc(1, sizeof *instrumenter);
    if (!instrumenter) return NULL;
    Engine *engine = &instrumenter->engine;
    engine->loop.scheduler = real_scheduler_new();
    if (engine->loop.scheduler && engine_init(engine, NULL, stack_size, 0)) return instrumenter;
    instrumenter_free(instrumenter);
    return NULL;
}

/* The base was noted from within the observer, so a shallow task can stand above it. */
static size_t stack_left(const Track *track) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    size_t used = track_top_task(track) && here < track->stack_base ? track->stack_base - here : 0;
    size_t total = track->engine->stack_size;
    return used < total ? total - used : 1; /* 0 would be no limit */
}

/* Its context, which may use what the program has left of the stack. NULL when out of memory. */
static JSContext *enter_instrumenter(Track *track) {
    size_t left = stack_left(track);
    if (!track->instrumenter) track->instrumenter = instrumenter_new(left);
    if (!track->instrumenter) return NULL;
    Engine *engine = &track->instrumenter->engine;
    engine_restart_stack(engine);
    engine_resize_stack(engine, left);
    return engine->ctx;
}

static bool call_instrument(JSContext *ctx, const SourceText *source, uint32_t id, bool values,
                            Bytes *instrumented) {
    static const char *const kinds[] = {
        [SOURCE_SCRIPT] = "script", [SOURCE_MODULE] = "module", [SOURCE_COMMONJS] = "commonjs"};
    const char *name = source->wrapper                 ? source->wrapper->name
                       : source->kind == SOURCE_MODULE ? "(module)"
                                                       : "(script)";
    JSValue arguments[] = {string_from_utf8(ctx, source->text, source->size),
                           JS_NewString(ctx, kinds[source->kind]),
                           JS_NewString(ctx, name),
                           JS_NewUint32(ctx, id),
                           JS_NewInt32(ctx, source->line_offset + 1),
                           JS_NewBool(ctx, values)};
    JSValue result = JS_EXCEPTION;
    if (!JS_HasException(ctx))
        result = builtin_call(ctx, "observe/trace/instrument/instrument", "instrument",
                              countof(arguments), arguments);
    size_t size;
    const char *text = JS_IsString(result) ? JS_ToCStringLen(ctx, &size, result) : NULL;
    if (text) bytes_append(instrumented, text, size);
    bool done = text && !instrumented->failed;

    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, result);
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    discard_exception(ctx);
    return done;
}

/* Gives the reason if it cannot be done, and otherwise NULL. */
static const char *compile_with_hooks(Track *track, const SourceText *source, uint32_t id,
                                      JSValue *compiled) {
    if (source->size > MAX_SOURCE_SIZE) return "it is larger than 1 MB";
    JSContext *parser = enter_instrumenter(track);
    if (!parser) return "there is too little memory or stack left to instrument it";
    JSContext *ctx = track->engine->ctx;
    Bytes instrumented = {0};
    if (call_instrument(parser, source, id, track->recorder->options.values, &instrumented))
        *compiled = source_compile_as(ctx, source, &instrumented);
    bytes_free(&instrumented);
    if (!JS_IsException(*compiled)) return NULL;
    discard_exception(ctx);
    return "its syntax is unusual, or nested too deeply";
}

static void record_source(Track *track, const SourceText *source, uint32_t id, const char *flaw) {
    if (!recorder_lock(track->recorder)) return;
    track_record(track, &(Event){.type = EVENT_SOURCE,
                                 .id = id,
                                 .name = source->name,
                                 .text = source->text,
                                 .size = source->size,
                                 .origin.position.line = source->line_offset + 1});
    if (flaw) {
        Bytes text = {0};
        bytes_printf(&text, "%s runs without frames: %s", source->name, flaw);
        track_warn(track, bytes_text(&text));
        bytes_free(&text);
    }
    recorder_unlock(track->recorder);
}

/* The first source is instrumented before any of the program runs, and that takes longer than most
 * examples do. Nothing waits for a deadline yet, so the trace's clock can leave that time out. */
static void leave_out_of_time(Track *track, Time began) {
    track->recorder->began += track_time(track) - began;
}

/* 0 for a source that is left out of the trace. */
static uint32_t admit_source(Track *track, const SourceText *source) {
    Recorder *recorder = track->recorder;
    /* Before any of the program has run, so that previews get the language's own functions. */
    if (!recorder->options.frames || !hooks_install(track)) return 0;
    if (!recorder->options.packages && strstr(source->name, "/node_modules/")) return 0;
    if (!recorder_lock(recorder)) return 0;
    uint32_t id = recorder_add_source(recorder, source->name);
    recorder_unlock(recorder);
    return id;
}

JSValue instrumenter_compile(EngineHooks *hooks, const SourceText *source) {
    Track *track = track_of_hooks(hooks);
    JSContext *ctx = track->engine->ctx;
    Time began = track_time(track);
    uint32_t id = admit_source(track, source);
    if (!id) return source_compile_as(ctx, source, NULL);

    JSValue compiled = JS_EXCEPTION;
    const char *flaw = compile_with_hooks(track, source, id, &compiled);
    if (flaw) compiled = source_compile_as(ctx, source, NULL);
    if (!track->recorder->observer.last_wait_id) leave_out_of_time(track, began);
    /* One that does not compile is the engine's to report, or the loader's to try as a module. */
    if (!JS_IsException(compiled)) record_source(track, source, id, flaw);
    return compiled;
}

void instrumenter_see_markup(EngineHooks *hooks, const char *url, const Bytes *html) {
    Track *track = track_of_hooks(hooks);
    Recorder *recorder = track->recorder;
    if (!recorder->options.frames || html->size > MAX_SOURCE_SIZE || !recorder_lock(recorder))
        return;
    track_record(track, &(Event){.type = EVENT_SOURCE,
                                 .id = recorder_add_source(recorder, url),
                                 .name = url,
                                 .text = bytes_text(html),
                                 .size = html->size,
                                 .origin.position.line = 1,
                                 .markup = true});
    recorder_unlock(recorder);
}
