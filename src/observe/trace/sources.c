#include "observe/trace/sources.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/values.h"
#include "engine/core/stack.h"
#include "engine/source_maps/source_maps.h"
#include "observe/trace/values/preview.h"

enum {
    MAX_MARKUP_SIZE = 1 << 20
};

static TracedSource *source_at(const Recorder *recorder, uint32_t id) {
    return (TracedSource *)recorder->sources.data + id - 1;
}

static uint32_t source_count(const Recorder *recorder) {
    return (uint32_t)(recorder->sources.size / sizeof(TracedSource));
}

TracedSource sources_find(const Recorder *recorder, uint32_t id) {
    return *source_at(recorder, id);
}

static void source_free(TracedSource source) {
    free(source.name);
    free(source.frame_name);
    free(source.original_ids);
    source_map_release(source.map);
}

void sources_free(Recorder *recorder) {
    for (uint32_t id = 1; id <= source_count(recorder); id++)
        source_free(sources_find(recorder, id));
    bytes_free(&recorder->sources);
}

/* Gives its id, or 0 if the trace is over. */
static uint32_t add_source(Recorder *recorder, const char *name, const char *frame_name) {
    if (!recorder_lock(recorder)) return 0;
    TracedSource source = {.name = strdup(name),
                           .frame_name = frame_name ? strdup(frame_name) : NULL,
                           .compiled_id = source_count(recorder) + 1};
    bool is_whole = source.name && (source.frame_name || !frame_name);
    TracedSource *added = is_whole ? bytes_extend(&recorder->sources, sizeof source) : NULL;
    uint32_t id = added ? source_count(recorder) : 0;
    if (added) {
        *added = source;
    } else {
        source_free(source);
        recorder_end(recorder, ENDING_OUT_OF_MEMORY);
    }
    recorder_unlock(recorder);
    return id;
}

static void record_source(ThreadTrace *trace, uint32_t id, const SourceText *source, bool markup) {
    if (!id || !recorder_lock(trace->recorder)) return;
    if (!markup) source_at(trace->recorder, id)->line = source->line_offset + 1;
    thread_trace_add(trace, &(Event){.type = EVENT_SOURCE,
                                     .id = id,
                                     .name = source->name,
                                     .text = source->text,
                                     .size = source->size,
                                     .cause.position.line = source->line_offset + 1,
                                     .markup = markup});
    recorder_unlock(trace->recorder);
}

/* Source maps */

/* Returns the original's id, or 0. One with the compiled text's name is shown in place of that. */
static uint32_t record_original(ThreadTrace *trace, uint32_t compiled_id,
                                const SourceText *compiled, Original *original) {
    const Bytes *text = source_maps_original_text(trace->engine->ctx, original);
    const char *name =
        compiled->map->is_of_transform ? compiled->name : bytes_text(&original->name);
    if (!text->size) return 0;
    uint32_t id =
        strcmp(name, compiled->name) == 0 ? compiled_id : add_source(trace->recorder, name, NULL);
    record_source(trace, id, &(SourceText){.name = name, .text = text->data, .size = text->size},
                  false);
    return id;
}

static void record_compiled(ThreadTrace *trace, uint32_t id, const SourceText *source) {
    size_t count = 0;
    Original *originals = id && source->map ? source_map_originals(source->map, &count) : NULL;
    uint32_t *ids = count ? calloc(count, sizeof *ids) : NULL;
    bool is_replaced = false;
    for (size_t i = 0; ids && i < count && !is_replaced; i++) {
        ids[i] = record_original(trace, id, source, &originals[i]);
        is_replaced = ids[i] == id;
    }
    if (!is_replaced) record_source(trace, id, source, false);
    if (!ids || !recorder_lock(trace->recorder)) {
        free(ids);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (ids[i]) source_at(trace->recorder, ids[i])->compiled_id = id;
    source_at(trace->recorder, id)->map = source_map_retain(source->map);
    source_at(trace->recorder, id)->original_ids = ids;
    recorder_unlock(trace->recorder);
}

static bool take_place(JSContext *ctx, const JSFrame *frame, void *place) {
    if (code_kind(ctx, frame->file) != CODE_PROGRAM) return true;
    *(JSPlace *)place = JS_GetCodePlace(ctx, frame->function, frame->pc);
    return false;
}

/* The engine reports no columns, and finding one takes time in proportion to the function's length.
 * So that is done only for a line that joins several lines of the original, as in minified code. */
static const Mapping *mapping_of_line(JSContext *ctx, const SourceMap *map, int line, int above) {
    TextPlace start = {line - 1 - above, 0}, end = {start.line, INT32_MAX};
    const Mapping *first = mappings_find_in_line(&map->mappings, start);
    const Mapping *last = mappings_find_in_line(&map->mappings, end);
    if (!first || (first->source == last->source && first->original.line == last->original.line))
        return first;
    JSPlace running = {0};
    JS_WalkFrames(ctx, false, take_place, &running);
    if (running.line == line) start.column = running.column - 1;
    return mappings_find_in_line(&map->mappings, start);
}

Position sources_position(const ThreadTrace *trace, Position within, int line) {
    const Recorder *recorder = trace->recorder;
    if (!within.source) return within;
    uint32_t id = source_at(recorder, within.source)->compiled_id;
    const TracedSource *code = source_at(recorder, id);
    if (!code->map) return (Position){within.file, id, line};

    const Mapping *mapping = mapping_of_line(trace->engine->ctx, code->map, line, code->line - 1);
    uint32_t original =
        mapping && mapping->source != MAPPING_NONE ? code->original_ids[mapping->source] : 0;
    if (original)
        return (Position){source_at(recorder, original)->name, original,
                          mapping->original.line + 1};
    return code->original_ids[0] == id ? within : (Position){code->name, id, line};
}

/* Files, and the scripts of pages and of `vm` */

static bool is_traced(const RecorderOptions *options, const SourceText *source) {
    return options->frames &&
           (options->packages || !frame_is_in_package(&(StackFrame){.file = source->name}));
}

static void before_compile(EngineHooks *hooks, const SourceText *source) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    const RecorderOptions *options = &trace->recorder->options;
    if (!options->frames) return;
    /* Before any of the program has run, so that previews get the language's own functions. */
    if (!trace->previewer) trace->previewer = previewer_new(trace->engine->ctx);
    if (!trace->previewer) {
        discard_exception(trace->engine->ctx);
        return;
    }
    if (!is_traced(options, source)) return;
    const char *frame_name = source->wrapper                 ? source->wrapper->name
                             : source->kind == SOURCE_MODULE ? "(module)"
                                                             : "(script)";
    trace->compiling = source;
    trace->compiling_id = add_source(trace->recorder, source->name, frame_name);
}

/* A source that does not compile is not recorded here: the loader may try it again as a module. If
 * its error is not caught, sources_locate() records it. */
static void after_compile(EngineHooks *hooks, const SourceText *source, bool succeeded) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    if (succeeded) record_compiled(trace, trace->compiling_id, source);
    trace->compiling = NULL;
    trace->compiling_id = 0;
}

static void see_markup(EngineHooks *hooks, const char *url, const Bytes *html) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    if (!trace->recorder->options.frames || html->size > MAX_MARKUP_SIZE) return;
    record_source(trace, add_source(trace->recorder, url, NULL),
                  &(SourceText){.name = url, .text = bytes_text(html), .size = html->size}, true);
}

Position sources_locate(ThreadTrace *trace, const char *file, int line) {
    Recorder *recorder = trace->recorder;
    const SourceText *text = source_find(trace->engine->ctx, file, strlen(file), line);
    if (!text || !is_traced(&recorder->options, text) || !recorder_lock(recorder))
        return (Position){0};
    uint32_t id = source_count(recorder);
    for (; id; id--) {
        const TracedSource *source = source_at(recorder, id);
        if (source->line == text->line_offset + 1 && strcmp(source->name, file) == 0) break;
    }
    recorder_unlock(recorder);
    if (!id) {
        id = add_source(recorder, file, NULL);
        record_compiled(trace, id, text);
    }
    if (!recorder_lock(recorder)) return (Position){0};
    Position position = sources_position(trace, (Position){file, id, 1}, line);
    recorder_unlock(recorder);
    return position;
}

/* Which code the engine compiles with its hooks */

/* Evaluated code has no file, so it is named by a number. The text of `new Function` is a script
 * whose value is the function. */
static JSWatchScope watch_evaluated(ThreadTrace *trace, const JSWatchSource *code) {
    char name[sizeof "<function 4294967295>"];
    (void)snprintf(name, sizeof name, "<%s %u>", code->is_function ? "function" : "eval",
                   ++trace->recorder->evaluated_count);
    uint32_t id = add_source(trace->recorder, name, code->is_function ? NULL : "(eval)");
    record_source(trace, id, &(SourceText){.name = name, .text = code->text, .size = code->len},
                  false);
    return (JSWatchScope){id, code->is_function};
}

static JSWatchScope choose_scope(JSWatcher *watcher, const JSWatchSource *code) {
    ThreadTrace *trace = container_of(watcher, ThreadTrace, watcher);
    if (code->is_eval)
        return code->is_from_watched ? watch_evaluated(trace, code) : (JSWatchScope){0};
    const SourceText *source = trace->compiling;
    if (!source) return (JSWatchScope){0};
    /* The functions that gyre puts around a source are not the program's. */
    int wrappers = source->wrapper ? 2 : source->kind == SOURCE_COMMONJS;
    return (JSWatchScope){trace->compiling_id, wrappers};
}

void sources_set_hooks(ThreadTrace *trace) {
    trace->hooks.before_compile = before_compile;
    trace->hooks.after_compile = after_compile;
    trace->hooks.see_markup = see_markup;
    trace->watcher.choose_scope = choose_scope;
}
