#include "explore/record/calls.h"

#include <string.h>

#include "engine/bind/values.h"

enum {
    READ_ARGUMENTS = 2 /* so many of a built-in function's arguments count as read by it */
};

/* Each name has a space on both sides. */
static const char adding[] = " on once addListener prependListener prependOnceListener ";
static const char removing[] = " off removeListener removeAllListeners ";
static const char changing[] =
    " push pop shift unshift splice sort reverse fill copyWithin set add delete clear"
    " write end destroy close abort kill terminate pause resume unpipe cancel enqueue"
    " setHeader removeHeader writeHead append prepend appendChild insertBefore remove removeChild"
    " replaceChildren replaceWith setAttribute removeAttribute toggle setItem removeItem ";
static const char by_key[] = " get has set add delete ";
static const char looking_up[] = " get has includes ";
static const char passing_on[] = " call apply bind then catch finally ";

typedef struct Call {
    HeapRecorder *heap;
    JSContext *ctx;
    const JSAccess *access;
    JSAtom method;
    const char *name;
    JSValueConst first; /* argument */
} Call;

static bool is_among(const char *name, const char *names) {
    size_t size = strlen(name);
    for (const char *at = names; size && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[size] == ' ') return true;
    return false;
}

/* Runs no getter. */
static JSValue member(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    JSValue value = JS_GetDataProperty(ctx, object, atom);
    JS_FreeAtom(ctx, atom);
    return value;
}

static Author author_of_listener(const Call *call, JSValueConst listener) {
    JSValue wrapped = member(call->ctx, listener, "listener"); /* by once() */
    JSAtom file = JS_GetFunctionFile(JS_IsUndefined(wrapped) ? listener : wrapped);
    JS_FreeValue(call->ctx, wrapped);
    return heap_author_of(call->heap, file);
}

/* Gives how many there are, and the author that is nearest to the user. */
static int64_t count_listeners(const Call *call, JSValueConst events, Author *author) {
    JSAtom type = JS_ValueToAtom(call->ctx, call->first);
    JSValue entry = JS_GetDataProperty(call->ctx, events, type);
    JS_FreeAtom(call->ctx, type);
    int64_t count = JS_IsObject(entry);
    bool is_list = JS_IsArray(entry) && JS_GetLength(call->ctx, entry, &count) == 0;
    for (int64_t i = 0; i < count; i++) {
        JSValue listener =
            is_list ? JS_GetPropertyInt64(call->ctx, entry, i) : JS_DupValue(call->ctx, entry);
        Author each = author_of_listener(call, listener);
        if (each > *author) *author = each;
        JS_FreeValue(call->ctx, listener);
    }
    JS_FreeValue(call->ctx, entry);
    return count;
}

/* False unless `request` has a method. */
static bool name_request(const Call *call, JSValueConst request, const char *intro,
                         const char *path_name, Bytes *name) {
    JSValue method = member(call->ctx, request, "method");
    if (!JS_IsString(method)) {
        JS_FreeValue(call->ctx, method);
        return false;
    }
    bytes_printf(name, "%s `", intro);
    peek_text(&call->heap->peeker, method, name);
    bytes_append_text(name, " ");
    peek_text(&call->heap->peeker, member(call->ctx, request, path_name), name);
    bytes_append_text(name, "`");
    return true;
}

/* A task is named after one of its events: the first of those with the highest EventRank. */
static void name_task(const Call *call, const char *type, Author listener) {
    Writer *writer = call->heap->writer;
    const JSAccess *access = call->access;
    Bytes name = {0};
    bool is_http = (strcmp(type, "'request'") == 0 && access->argc > 1 &&
                    name_request(call, access->argv[1], "the request", "url", &name)) ||
                   (strcmp(type, "'response'") == 0 &&
                    name_request(call, access->object, "the response to", "path", &name));
    if (!is_http) bytes_printf(&name, "the %s event", type);
    EventRank rank = is_http ? EVENT_HTTP : (EventRank)(EVENT_OF_GYRE + listener);
    Text event = writer_take_text(writer, &name);
    HeapRecorder *heap = call->heap;
    if (listener != AUTHOR_GYRE && heap->emit_count < EMIT_LIMIT)
        heap->emits[heap->emit_count++] = (Emit){(uintptr_t)access, event};
    RecordedTask *task = &writer->recording->tasks[heap->task];
    if (!heap->task || rank <= task->rank) return;
    task->rank = rank;
    task->event = event;
}

static void record_emit(const Call *call, JSValueConst events, Text type) {
    Author listener = AUTHOR_GYRE;
    int64_t count = count_listeners(call, events, &listener);
    if (count) name_task(call, recorded_text(call->heap->writer->recording, type), listener);
    heap_record(call->heap, call->access, (Action){SUBJECT_LISTENERS, "emitted", .reads = true},
                type, JS_NewInt64(call->ctx, count));
}

/* The same call, as if it were made on one of its arguments. */
static JSAccess on_argument(const JSAccess *access, int index) {
    JSAccess moved = *access;
    moved.object = access->argv[index];
    moved.object_operand = index + (JS_IsUndefined(access->object) ? 1 : 2);
    moved.argv += index + 1;
    moved.argc -= index + 1;
    return moved;
}

/* False if it is no call of an emitter's. Packages' own emitters have `_events` too. */
static bool record_emitter_call(Call call, Author caller) {
    bool emits = strcmp(call.name, "emit") == 0, adds = is_among(call.name, adding);
    if (!emits && !adds && !is_among(call.name, removing)) return false;
    JSAccess access = *call.access;
    if (adds && access.argc > 1 && JS_IsObject(call.first)) { /* events.once(emitter, type) */
        access = on_argument(&access, 0);
        call.first = access.argv[0];
    }
    JSValue events = member(call.ctx, access.object, "_events");
    bool is_emitter = JS_IsObject(events) && !JS_IsObject(call.first);
    if (is_emitter && (emits || caller != AUTHOR_GYRE)) {
        Text type = JS_IsUndefined(call.first) ? 0 : heap_literal(call.heap, call.first);
        Action action = {SUBJECT_LISTENERS, adds ? "given a listener" : "left by a listener",
                         .writes = true};
        if (emits)
            record_emit(&call, events, type);
        else
            heap_record(call.heap, &access, action, type, JS_UNINITIALIZED);
    }
    JS_FreeValue(call.ctx, events);
    return is_emitter;
}

/* What a call that only looks something up will give, or what one that stores will store. */
static JSValue value_of_call(const Call *call, bool is_collection) {
    const JSAccess *access = call->access;
    if (!is_collection || JS_GetClassID(access->value) != JS_CLASS_C_FUNCTION)
        return JS_UNINITIALIZED;
    if (is_among(call->name, " set push unshift ") && access->argc)
        return JS_DupValue(call->ctx, access->argv[access->argc - 1]);
    if (!is_among(call->name, looking_up)) return JS_UNINITIALIZED;
    JSValue first = call->first,
            result = JS_Call(call->ctx, access->value, access->object, 1, &first);
    if (!JS_IsException(result)) return result;
    discard_exception(call->ctx);
    return JS_UNINITIALIZED;
}

static void record_method(const Call *call) {
    JSValueConst object = call->access->object;
    bool has_keys =
        JS_IsMap(object) || JS_IsSet(object) || JS_IsWeakMap(object) || JS_IsWeakSet(object);
    bool is_collection = has_keys || JS_IsArray(object), writes = is_among(call->name, changing);
    bool is_by_key = has_keys && is_among(call->name, by_key) && !JS_IsObject(call->first);
    JSValue value = value_of_call(call, is_collection);
    /* What pop() or end() does depends on what came before; what push() does, does not. */
    bool only_stores = writes && is_collection && (has_keys || !JS_IsUninitialized(value));
    Action action = {SUBJECT_CONTENTS, writes ? "changed" : "read", call->method, !only_stores,
                     writes};
    heap_record(call->heap, call->access, action,
                is_by_key ? heap_literal(call->heap, call->first) : 0, value);
    JS_FreeValue(call->ctx, value);
}

/* An instance inherits its methods. A module such as `fs` owns its functions, and has no state. */
static bool is_on_instance(const Call *call) {
    JSValueConst object = call->access->object;
    if (!JS_IsObject(object) || JS_IsFunction(call->ctx, object) || JS_IsProxy(object))
        return false;
    JSValue prototype = JS_GetPrototype(call->ctx, object);
    JSValue inherited = JS_GetDataProperty(call->ctx, prototype, call->method);
    bool is_inherited = JS_IsStrictEqual(call->ctx, inherited, call->access->value);
    JS_FreeValue(call->ctx, inherited);
    JS_FreeValue(call->ctx, prototype);
    return is_inherited;
}

static void record_built_in(const Call *call) {
    const JSAccess *access = call->access;
    if (is_among(call->name, passing_on)) return;
    if (is_on_instance(call)) record_method(call);
    for (int i = 0; i < access->argc && i < READ_ARGUMENTS; i++) {
        JSValueConst argument = access->argv[i];
        if (!JS_IsObject(argument) || JS_IsFunction(call->ctx, argument)) continue;
        /* A collection that stores an object does not read it. */
        if (JS_IsArray(access->object) || is_among(call->name, by_key)) return;
        bool writes = i == 0 && is_among(call->name, " assign defineProperty ");
        Action action = {SUBJECT_CONTENTS, writes ? "changed" : "read", JS_ATOM_NULL, !writes,
                         writes};
        JSAccess moved = on_argument(access, i);
        heap_record(call->heap, &moved, action, 0, JS_UNINITIALIZED);
    }
}

/* Only the first to settle a promise counts, so each sees whether it is the first. */
static bool record_settling(HeapRecorder *heap, const JSAccess *call) {
    JSClassID class = JS_GetClassID(call->value);
    bool resolves = class == JS_CLASS_PROMISE_RESOLVE_FUNCTION;
    if (!resolves && class != JS_CLASS_PROMISE_REJECT_FUNCTION) return false;
    bool is_first = JS_PromiseState(heap->peeker.ctx, call->object) == JS_PROMISE_PENDING;
    Action action = {SUBJECT_PROMISE, resolves ? "resolved" : "rejected", JS_ATOM_NULL, true,
                     is_first};
    heap_record(heap, call, action, 0, JS_NewBool(heap->peeker.ctx, is_first));
    return true;
}

void calls_record(HeapRecorder *heap, const JSAccess *access, Author caller) {
    JSContext *ctx = heap->peeker.ctx;
    if (caller == AUTHOR_GYRE ? !JS_IsObject(access->object) : record_settling(heap, access))
        return;
    JSValue name = JS_GetDebugName(ctx, access->value);
    Call call = {heap, ctx, access, JS_IsString(name) ? JS_ValueToAtom(ctx, name) : JS_ATOM_NULL};
    JS_FreeValue(ctx, name);
    call.name = recorded_text(heap->writer->recording, heap_name(heap, call.method));
    call.first = access->argc ? access->argv[0] : JS_UNDEFINED;
    if (!record_emitter_call(call, caller) && caller != AUTHOR_GYRE &&
        heap_author_of(heap, JS_GetFunctionFile(access->value)) == AUTHOR_GYRE)
        record_built_in(&call);
    JS_FreeAtom(ctx, call.method);
}
