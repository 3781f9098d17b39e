#include "engine/errors/call_site.h"

#include <ctype.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/core/stack.h"
#include "engine/source_maps/source_maps.h"

static const char anonymous[] = "<anonymous>";

void frame_keep(JSContext *ctx, const JSFrame *frame) {
    JS_DupValue(ctx, frame->function);
    JS_DupValue(ctx, frame->receiver);
}

void frame_release(JSRuntime *rt, const JSFrame *frame) {
    JS_FreeValueRT(rt, frame->function);
    JS_FreeValueRT(rt, frame->receiver);
}

void frame_mark(JSRuntime *rt, const JSFrame *frame, JS_MarkFunc *mark) {
    JS_MarkValue(rt, frame->function, mark);
    JS_MarkValue(rt, frame->receiver, mark);
}

/* Consumes the name. NULL if there is none. */
static const char *name_text(JSContext *ctx, JSValue name) {
    const char *text = JS_IsString(name) ? JS_ToCString(ctx, name) : NULL;
    JS_FreeValue(ctx, name);
    return text;
}

/* Each of the next three is a string, or undefined if there is no such name. */

static JSValue function_name(JSContext *ctx, const JSFrame *frame) {
    if (frame->combinator) return JS_NewString(ctx, frame->combinator);
    JSValue name = JS_GetDebugName(ctx, frame->function);
    if (code_kind(ctx, frame->file) != CODE_EVAL) return name;
    const char *text = name_text(ctx, name);
    bool is_named = text && strcmp(text, "anonymous") != 0; /* as Function() names them all */
    name = JS_NewString(ctx, is_named ? text : "eval");
    JS_FreeCString(ctx, text);
    return name;
}

static JSValue type_name(JSContext *ctx, const JSFrame *frame) {
    if (frame->combinator) return JS_NewString(ctx, "Promise");
    if (frame->is_toplevel || frame->is_constructor) return JS_UNDEFINED;
    if (JS_IsProxy(frame->receiver)) return JS_NewString(ctx, "Proxy");
    JSValue class_name = JS_GetDebugName(ctx, frame->receiver);
    return JS_IsUndefined(class_name) ? JS_GetConstructorName(ctx, frame->receiver) : class_name;
}

static JSValue method_name(JSContext *ctx, const JSFrame *frame) {
    if (frame->is_toplevel || frame->is_constructor) return JS_UNDEFINED;
    return JS_GetMethodName(ctx, frame->receiver, frame->function);
}

static bool is_identifier(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at < 0x80 && !isalnum(*at) && *at != '_' && *at != '$') return false;
    return !isdigit((unsigned char)*name);
}

/* "a.f" and "get f" end with "f". */
static bool ends_with_name(const char *function, const char *method) {
    size_t size = strlen(function), method_size = strlen(method);
    if (size < method_size || strcmp(function + size - method_size, method) != 0) return false;
    return size == method_size || strchr(". ", function[size - method_size - 1]);
}

static void print_method(Bytes *text, const char *type, const char *function, const char *method) {
    if (!function) {
        bytes_printf(text, "%s.%s", type, method ? method : anonymous);
        return;
    }
    if (is_identifier(function) && strcmp(function, type) != 0) bytes_printf(text, "%s.", type);
    bytes_append_text(text, function);
    if (method && !ends_with_name(function, method)) bytes_printf(text, " [as %s]", method);
}

/* False if the call has no name. */
static bool print_callee(JSContext *ctx, Bytes *text, const JSFrame *frame) {
    const char *function = name_text(ctx, function_name(ctx, frame));
    const char *type = name_text(ctx, type_name(ctx, frame));
    const char *method = name_text(ctx, method_name(ctx, frame));
    if (type)
        print_method(text, type, function, method);
    else if (frame->is_constructor)
        bytes_printf(text, "new %s", function ? function : anonymous);
    else if (function)
        bytes_append_text(text, function);
    bool has_name = type || function || frame->is_constructor;
    JS_FreeCString(ctx, method);
    JS_FreeCString(ctx, type);
    JS_FreeCString(ctx, function);
    return has_name;
}

/* The place before a transform or a source map. Its file is NULL if the program is to see no such
 * place. */
static MappedPlace original_of(JSContext *ctx, JSAtom file, JSPlace place) {
    const char *name = file == JS_ATOM_NULL ? NULL : JS_AtomToCString(ctx, file);
    if (!name) return (MappedPlace){0};
    MappedPlace mapped =
        source_maps_resolve_for_program(ctx, (FilePlace){name, place.line, place.column});
    JS_FreeCString(ctx, name);
    return mapped.map ? mapped : (MappedPlace){0};
}

static MappedPlace frame_original(JSContext *ctx, const JSFrame *frame, uint32_t pc) {
    return original_of(ctx, frame->file, JS_GetCodePlace(ctx, frame->function, pc));
}

void place_print(JSContext *ctx, Bytes *text, JSAtom file, JSPlace place) {
    FilePlace original = original_of(ctx, file, place).place;
    if (original.file) {
        bytes_printf(text, "%s:%d:%d", original.file, original.line, original.column);
        return;
    }
    size_t start = text->size;
    bytes_append_value(ctx, text, JS_AtomToString(ctx, file));
    if (text->size == start) bytes_append_text(text, anonymous);
    if (code_kind(ctx, file) == CODE_EVAL) bytes_printf(text, ", %s", anonymous);
    bytes_printf(text, ":%d:%d", place.line, place.column);
}

static void print_place(JSContext *ctx, Bytes *text, const JSFrame *frame) {
    if (frame->combinator)
        bytes_printf(text, "index %u", frame->pc);
    else if (frame->file == JS_ATOM_NULL)
        bytes_append_text(text, anonymous);
    else
        place_print(ctx, text, frame->file, JS_GetCodePlace(ctx, frame->function, frame->pc));
}

/* The function's name in the source map: at the place where it begins, or else at its call from the
 * same file. */
static const char *original_name(JSContext *ctx, const JSFrame *frame, const JSFrame *caller) {
    MappedPlace at = frame_original(ctx, frame, JS_FUNCTION_START);
    const char *name = at.map ? source_map_name(at.map, at.mapping) : NULL;
    if (name || !caller || caller->file != frame->file) return name;
    at = frame_original(ctx, caller, caller->pc);
    return at.map ? source_map_name(at.map, at.mapping) : NULL;
}

/* Node words a frame in its own way when it has a map. False if there is no such map. */
static bool print_mapped_callee(JSContext *ctx, Bytes *text, const JSFrame *frame,
                                const JSFrame *caller) {
    const SourceMap *map = frame_original(ctx, frame, frame->pc).map;
    if (!map || map->is_of_transform) return false;
    const char *original = original_name(ctx, frame, caller);
    const char *type = name_text(ctx, type_name(ctx, frame));
    const char *name = name_text(ctx, function_name(ctx, frame));
    if (!name) name = name_text(ctx, method_name(ctx, frame));
    if (frame->is_constructor) bytes_append_text(text, "new ");
    if (type) bytes_printf(text, "%s.", type);
    bytes_append_text(text, original ? original : name ? name : anonymous);
    JS_FreeCString(ctx, name);
    JS_FreeCString(ctx, type);
    return true;
}

void frame_print(JSContext *ctx, Bytes *text, const JSFrame *frame, const JSFrame *caller) {
    if (frame->is_async) bytes_append_text(text, "async ");
    bool has_name = print_mapped_callee(ctx, text, frame, caller) || print_callee(ctx, text, frame);
    if (has_name) bytes_append_text(text, " (");
    print_place(ctx, text, frame);
    if (has_name) bytes_append_text(text, ")");
}

void frame_print_eval_origin(JSContext *ctx, Bytes *text, const JSFrame *frame) {
    const char *function = name_text(ctx, JS_GetDebugName(ctx, frame->function));
    bytes_printf(text, EVAL_PREFIX "%s (", function ? function : anonymous);
    JS_FreeCString(ctx, function);
    if (code_kind(ctx, frame->file) == CODE_EVAL)
        bytes_append_value(ctx, text, JS_AtomToString(ctx, frame->file));
    else
        print_place(ctx, text, frame);
    bytes_append_text(text, ")");
}

typedef enum Question {
    GET_COLUMN,
    GET_ENCLOSING_COLUMN,
    GET_ENCLOSING_LINE,
    GET_EVAL_ORIGIN,
    GET_FILE,
    GET_FUNCTION,
    GET_FUNCTION_NAME,
    GET_LINE,
    GET_METHOD_NAME,
    GET_PROMISE_INDEX,
    GET_THIS,
    GET_TYPE_NAME,
    IS_ASYNC,
    IS_CONSTRUCTOR,
    IS_EVAL,
    IS_NATIVE,
    IS_PROMISE_ALL,
    IS_TOPLEVEL,
    TO_STRING
} Question;

static SharedClassId call_site_class;

static JSValue or_null(JSValue name) {
    return JS_IsUndefined(name) ? JS_NULL : name;
}

static JSValue coordinate(JSContext *ctx, const JSFrame *frame, uint32_t pc, bool is_line) {
    if (frame->file == JS_ATOM_NULL) return JS_NULL;
    JSPlace place = JS_GetCodePlace(ctx, frame->function, pc);
    /* Only the map of gyre's own transform is applied. As on Node, programs apply the others. */
    MappedPlace mapped = original_of(ctx, frame->file, place);
    if (mapped.map && mapped.map->is_of_transform)
        place = (JSPlace){mapped.place.line, mapped.place.column};
    return JS_NewInt32(ctx, is_line ? place.line : place.column);
}

/* Like its line and column, the text of a call site follows only the map of a transform. */
static JSValue frame_text(JSContext *ctx, const JSFrame *frame) {
    SourceMapOptions *options = source_maps_options(ctx);
    if (!options) return JS_EXCEPTION;
    Bytes text = {0};
    bool were_enabled = options->are_enabled;
    options->are_enabled = false;
    frame_print(ctx, &text, frame, NULL);
    options->are_enabled = were_enabled;
    JSValue string = string_from_bytes(ctx, &text);
    bytes_free(&text);
    return string;
}

static JSValue call_site_answer(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                int question) {
    const JSFrame *frame = JS_GetOpaque2(ctx, self, call_site_class);
    if (!frame) return JS_EXCEPTION;
    CodeKind kind = code_kind(ctx, frame->file);
    switch ((Question)question) {
    case GET_LINE:
    case GET_COLUMN:
        return coordinate(ctx, frame, frame->pc, question == GET_LINE);
    case GET_ENCLOSING_LINE:
    case GET_ENCLOSING_COLUMN:
        return coordinate(ctx, frame, JS_FUNCTION_START, question == GET_ENCLOSING_LINE);
    case GET_EVAL_ORIGIN:
        return kind == CODE_EVAL ? JS_AtomToString(ctx, frame->file) : JS_UNDEFINED;
    case GET_FILE:
        if (kind == CODE_NATIVE) return JS_NULL;
        return kind == CODE_EVAL ? JS_UNDEFINED : JS_AtomToString(ctx, frame->file);
    case GET_FUNCTION:
        return frame->is_strict ? JS_UNDEFINED : JS_DupValue(ctx, frame->function);
    case GET_THIS:
        return frame->is_strict ? JS_UNDEFINED : JS_DupValue(ctx, frame->receiver);
    case GET_FUNCTION_NAME:
        return or_null(function_name(ctx, frame));
    case GET_METHOD_NAME:
        return or_null(method_name(ctx, frame));
    case GET_TYPE_NAME:
        return or_null(type_name(ctx, frame));
    case GET_PROMISE_INDEX:
        return frame->combinator ? JS_NewUint32(ctx, frame->pc) : JS_NULL;
    case IS_ASYNC:
        return JS_NewBool(ctx, frame->is_async);
    case IS_CONSTRUCTOR:
        return JS_NewBool(ctx, frame->is_constructor);
    case IS_EVAL:
        return JS_NewBool(ctx, kind == CODE_EVAL);
    case IS_NATIVE:
        return JS_FALSE; /* as in V8, even for a built-in function */
    case IS_PROMISE_ALL:
        return JS_NewBool(ctx, frame->combinator && strcmp(frame->combinator, "all") == 0);
    case IS_TOPLEVEL:
        return JS_NewBool(ctx, frame->is_toplevel && !frame->is_constructor);
    case TO_STRING:
        break;
    }
    return frame_text(ctx, frame);
}

static const JSCFunctionListEntry call_site_methods[] = {
    JS_CFUNC_MAGIC_DEF("getColumnNumber", 0, call_site_answer, GET_COLUMN),
    JS_CFUNC_MAGIC_DEF("getEnclosingColumnNumber", 0, call_site_answer, GET_ENCLOSING_COLUMN),
    JS_CFUNC_MAGIC_DEF("getEnclosingLineNumber", 0, call_site_answer, GET_ENCLOSING_LINE),
    JS_CFUNC_MAGIC_DEF("getEvalOrigin", 0, call_site_answer, GET_EVAL_ORIGIN),
    JS_CFUNC_MAGIC_DEF("getFileName", 0, call_site_answer, GET_FILE),
    JS_CFUNC_MAGIC_DEF("getFunction", 0, call_site_answer, GET_FUNCTION),
    JS_CFUNC_MAGIC_DEF("getFunctionName", 0, call_site_answer, GET_FUNCTION_NAME),
    JS_CFUNC_MAGIC_DEF("getLineNumber", 0, call_site_answer, GET_LINE),
    JS_CFUNC_MAGIC_DEF("getMethodName", 0, call_site_answer, GET_METHOD_NAME),
    JS_CFUNC_MAGIC_DEF("getPromiseIndex", 0, call_site_answer, GET_PROMISE_INDEX),
    JS_CFUNC_MAGIC_DEF("getScriptNameOrSourceURL", 0, call_site_answer, GET_FILE),
    JS_CFUNC_MAGIC_DEF("getThis", 0, call_site_answer, GET_THIS),
    JS_CFUNC_MAGIC_DEF("getTypeName", 0, call_site_answer, GET_TYPE_NAME),
    JS_CFUNC_MAGIC_DEF("isAsync", 0, call_site_answer, IS_ASYNC),
    JS_CFUNC_MAGIC_DEF("isConstructor", 0, call_site_answer, IS_CONSTRUCTOR),
    JS_CFUNC_MAGIC_DEF("isEval", 0, call_site_answer, IS_EVAL),
    JS_CFUNC_MAGIC_DEF("isNative", 0, call_site_answer, IS_NATIVE),
    JS_CFUNC_MAGIC_DEF("isPromiseAll", 0, call_site_answer, IS_PROMISE_ALL),
    JS_CFUNC_MAGIC_DEF("isToplevel", 0, call_site_answer, IS_TOPLEVEL),
    JS_CFUNC_MAGIC_DEF("toString", 0, call_site_answer, TO_STRING),
};

static void call_site_finalize(JSRuntime *rt, JSValueConst site) {
    JSFrame *frame = JS_GetOpaque(site, call_site_class);
    if (frame) frame_release(rt, frame);
    js_free_rt(rt, frame);
}

static void call_site_mark(JSRuntime *rt, JSValueConst site, JS_MarkFunc *mark) {
    const JSFrame *frame = JS_GetOpaque(site, call_site_class);
    if (frame) frame_mark(rt, frame, mark);
}

static JSValue call_site_construct(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    return JS_ThrowTypeError(ctx, "Unsupported operation");
}

static bool call_site_define(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"CallSite", call_site_finalize, call_site_mark};
    if (!class_define(ctx, &call_site_class, &definition, call_site_methods,
                      countof(call_site_methods)))
        return false;
    JSValue constructor =
        class_constructor(ctx, call_site_class, call_site_construct, "CallSite", 0);
    JS_FreeValue(ctx, constructor);
    return !JS_IsException(constructor);
}

JSValue call_site_new(JSContext *ctx, const JSFrame *frame) {
    static const StateType registration = {.init = call_site_define};
    if (!engine_state(ctx, &registration)) return JS_EXCEPTION;
    JSValue site = JS_NewObjectClass(engine_of(ctx)->ctx, call_site_class);
    JSFrame *kept = JS_IsException(site) ? NULL : js_malloc(ctx, sizeof *kept);
    if (!kept) {
        JS_FreeValue(ctx, site);
        return JS_EXCEPTION;
    }
    *kept = *frame;
    frame_keep(ctx, kept);
    JS_SetOpaque(site, kept);
    return site;
}
