#include <stdio.h>
#include <string.h>

#include "engine/builtins.h"
#include "engine/source.h"
#include "engine/values.h"
#include "node/node.h"

static JSValue require_builtin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    if (!name) return JS_EXCEPTION;
    char id[128];
    snprintf(id, sizeof id, "node/modules/%s", strncmp(name, "node:", 5) ? name : name + 5);
    JS_FreeCString(ctx, name);
    return builtin_require(ctx, id);
}

void node_load_main(Agent *agent, const Program *program) {
    JSContext *ctx = agent->engine.ctx;
    Bytes text = {0};
    FILE *file = program->text ? NULL : fopen(program->path, "rb");
    for (int c; file && (c = getc(file)) != EOF;)
        bytes_printf(&text, "%c", c);
    if (file) fclose(file);
    bytes_append(&text, program->text, program->size);
    SourceText source = {program->path, bytes_text(&text), text.size, SOURCE_COMMONJS, 0};
    JSValue body = engine_evaluate(&agent->engine, source_compile(ctx, &source));
    JSValue arguments[] = {JS_NewObject(ctx), JS_NewCFunction(ctx, require_builtin, "require", 1),
                           JS_NewObject(ctx), JS_NewString(ctx, program->path),
                           JS_NewString(ctx, ".")};
    if (!JS_IsException(body))
        engine_call(&agent->engine, body, arguments[0], countof(arguments), arguments);
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    JS_FreeValue(ctx, body);
    bytes_free(&text);
}
