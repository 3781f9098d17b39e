#include "engine/source.h"

#include <stdlib.h>
#include <string.h>

#include "engine/probe.h"
#include "engine/repairs/repairs.h"

static const char commonjs_head[] = "(function (exports, require, module, __filename, __dirname) {";
static const char commonjs_tail[] = "\n})";

/* Every source is kept, so that an error can show its line. The newest is first. */
typedef struct KeptSource {
    Link link;
    SourceText source;
    char storage[];
} KeptSource;

static bool kept_sources_init(JSContext *ctx, void *kept) {
    list_init(kept);
    return true;
}

static void kept_sources_close(JSContext *ctx, void *kept) {
    for (Link *link; (link = list_shift(kept));)
        js_free(ctx, link);
}

static const StateType kept_sources = {sizeof(Link), kept_sources_init, kept_sources_close};

const SourceText *source_find(JSContext *ctx, const char *name, size_t name_size, int line) {
    Link *kept = engine_state(ctx, &kept_sources);
    if (!kept) return NULL;
    const SourceText *nearest = NULL;
    list_for_each(link, kept) {
        const SourceText *source = &container_of(link, KeptSource, link)->source;
        if (strncmp(source->name, name, name_size) != 0 || source->name[name_size]) continue;
        if (source->line_offset < line && (!nearest || source->line_offset > nearest->line_offset))
            nearest = source;
    }
    return nearest;
}

int source_indent(const SourceText *source) {
    return source->kind == SOURCE_COMMONJS ? (int)strlen(commonjs_head) : 0;
}

/* A copy that lasts until the same place is compiled again, with a shebang made a comment. */
static const SourceText *source_keep(JSContext *ctx, const SourceText *source) {
    Link *kept = engine_state(ctx, &kept_sources);
    size_t name_size = strlen(source->name);
    KeptSource *copy = kept ? js_mallocz(ctx, sizeof *copy + name_size + source->size + 2) : NULL;
    if (!copy) return NULL;

    char *text = copy->storage + name_size + 1;
    copy->source = *source;
    copy->source.name = memcpy(copy->storage, source->name, name_size);
    copy->source.text = memcpy(text, source->text, source->size);
    if (strncmp(text, "#!", 2) == 0) text[0] = text[1] = '/';

    const SourceText *old = source_find(ctx, source->name, name_size, source->line_offset + 1);
    if (old && old->line_offset == source->line_offset) {
        KeptSource *replaced = container_of(old, KeptSource, source);
        list_remove(&replaced->link);
        js_free(ctx, replaced);
    }
    list_prepend(kept, &copy->link);
    return &copy->source;
}

/* The text as the engine should see it: instrumented if traced, and then repaired. */
static bool source_rewrite(JSContext *ctx, const SourceText *source, Bytes *body) {
    Engine *engine = engine_of(ctx);
    Probe *probe = ctx == engine->ctx ? engine->probe : NULL; /* its hooks are globals there */
    if (probe && probe->instrument(probe, source, body)) {
        if (!to_string_repair(ctx)) return false;
    } else {
        bytes_append(body, source->text, source->size);
    }
    return repairs_apply(ctx, source, body);
}

static JSValue body_compile(JSContext *ctx, const SourceText *source, const Bytes *body) {
    Bytes code = {0};
    for (int line = 0; line < source->line_offset; line++)
        bytes_append_text(&code, "\n");
    if (source->kind == SOURCE_COMMONJS) bytes_append_text(&code, commonjs_head);
    bytes_append(&code, bytes_text(body), body->size);
    if (source->kind == SOURCE_COMMONJS) bytes_append_text(&code, commonjs_tail);

    int type = source->kind == SOURCE_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JSValue compiled = body->failed || code.failed
                           ? JS_ThrowOutOfMemory(ctx)
                           : JS_Eval(ctx, bytes_text(&code), code.size, source->name,
                                     type | JS_EVAL_FLAG_COMPILE_ONLY);
    bytes_free(&code);
    return compiled;
}

JSValue source_compile(JSContext *ctx, const SourceText *original) {
    JSValue compiled = JS_EXCEPTION;
    Bytes body = {0};
    const SourceText *source = source_keep(ctx, original);
    if (source && source_rewrite(ctx, source, &body)) {
        compiled = body_compile(ctx, source, &body);
        if (JS_IsException(compiled) && repairs_apply_after_failure(ctx, source, &body))
            compiled = body_compile(ctx, source, &body);
    }
    bytes_free(&body);
    if (!JS_IsException(compiled)) return compiled;
    if (engine_of(ctx)->stopped) return engine_stop(engine_of(ctx));
    JSValue error = JS_GetException(ctx);
    error_complete_stack(ctx, error);
    return JS_Throw(ctx, error);
}
