#include "explore/record/heap.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/values.h"
#include "engine/core/stack.h"
#include "engine/source_maps/source_maps.h"
#include "explore/record/calls.h"

enum {
    REPETITION_LIMIT = 256 /* of one site in one task: a long loop must not fill the recording */
};

/* A variable or an object. An emitter's listeners count as a second object. */
typedef struct Thing {
    JSValue value;
    void *variable;
    uint32_t objects[2], last_writes[2];
    Text class_name;
    uint32_t fingerprint;
} Thing;

typedef struct KnownSite {
    JSValue function;
    uint32_t index;
    uint32_t task, repetitions;
} KnownSite;

typedef struct Name {
    Text text;
    Author author; /* if it is that of a file */
} Name;

/* A zeroed record; NULL when out of memory. */
static void *remember(HeapRecorder *heap, Table *table, uint64_t key, size_t size) {
    void *record = calloc(1, size);
    if (record && table_put(table, key, record)) return record;
    free(record);
    writer_note_failure(heap->writer);
    return NULL;
}

/* A page has no node_modules, so its libraries are recognised by their names. */
static bool is_package(const char *file) {
    return frame_is_in_package(&(StackFrame){.file = file}) || strstr(file, "/vendor/") ||
           strstr(file, ".min.js");
}

static Name name_for(HeapRecorder *heap, JSAtom atom) {
    Name *name = table_get(&heap->names, atom);
    if (name) return *name;
    if (atom == JS_ATOM_NULL || !(name = remember(heap, &heap->names, atom, sizeof *name)))
        return (Name){0};
    JSContext *ctx = heap->peeker.ctx;
    const char *text = JS_AtomToCString(ctx, JS_DupAtom(ctx, atom));
    if (!text) discard_exception(ctx);
    if (!text) writer_note_failure(heap->writer);
    name->text = writer_add_text(heap->writer, text);
    if (text && code_kind(ctx, atom) == CODE_PROGRAM)
        name->author = is_package(text) ? AUTHOR_PACKAGE : AUTHOR_USER;
    JS_FreeCString(ctx, text);
    return *name;
}

Text heap_name(HeapRecorder *heap, JSAtom name) {
    return name_for(heap, name).text;
}

Author heap_author_of(HeapRecorder *heap, JSAtom file) {
    return name_for(heap, file).author;
}

Text heap_literal(HeapRecorder *heap, JSValueConst primitive) {
    Bytes text = {0};
    peek_primitive(&heap->peeker, primitive, &text);
    text.failed |= !text.size;
    return writer_take_text(heap->writer, &text);
}

/* For an object or, unless that is NULL, a variable. NULL when out of memory. */
static Thing *thing_for(HeapRecorder *heap, JSValueConst object, void *variable) {
    uintptr_t address = (uintptr_t)(variable ? variable : JS_VALUE_GET_PTR(object));
    Thing *thing = table_get(&heap->things, address);
    if (thing || !(thing = remember(heap, &heap->things, address, sizeof *thing))) return thing;
    thing->value = variable ? JS_UNDEFINED : JS_DupValue(heap->peeker.ctx, object);
    thing->variable = variable;
    if (variable) JS_KeepVariable(variable);
    for (size_t i = 0; i < countof(thing->objects); i++)
        thing->objects[i] = ++heap->writer->object_count;
    return thing;
}

static Text spell_object(HeapRecorder *heap, const JSAccess *access) {
    Bytes text = {0};
    JSValue spelling = JS_GetAccessedExpression(heap->peeker.ctx, access->object_operand);
    if (JS_IsException(spelling)) discard_exception(heap->peeker.ctx);
    peek_text(&heap->peeker, spelling, &text);
    text.failed |= !text.size;
    return writer_take_text(heap->writer, &text);
}

static uint32_t add_site(HeapRecorder *heap, const JSAccess *access, Action action) {
    const Recording *recording = heap->writer->recording;
    JSPlace code = JS_GetCodePlace(heap->peeker.ctx, access->function, access->pc);
    Name file = name_for(heap, access->file);
    FilePlace compiled = {recorded_text(recording, file.text), code.line, code.column};
    FilePlace original = source_maps_resolve(heap->peeker.ctx, compiled).place;
    Place place = {writer_add_text(heap->writer, original.file), original.line};
    Bytes verb = {0};
    bytes_append_text(&verb, action.verb);
    if (action.method)
        bytes_printf(&verb, " by `%s`", recorded_text(recording, heap_name(heap, action.method)));

    AccessSite site = {.kind = action.kind, .verb = writer_take_text(heap->writer, &verb)};
    site.id = id_combine(id_combine(id_of_place(recording, place), (uint64_t)code.column),
                         id_combine(id_of_place(recording, (Place){site.verb}), access->pc));
    if (file.author != AUTHOR_GYRE) site.place = place;
    if (file.author == AUTHOR_USER) site.own_place = place;
    /* Finding an object's name scans the whole function, and the longest run as a program starts.
     */
    bool is_named_read = action.kind == SUBJECT_PROPERTY && access->name && !heap->skips_packages;
    if (action.kind != SUBJECT_VARIABLE && (action.writes || is_named_read))
        site.object = spell_object(heap, access);
    return writer_add_site(heap->writer, site);
}

/* 0 if this access is not to be recorded. */
static uint32_t site_for(HeapRecorder *heap, const JSAccess *access, Action action) {
    uint64_t key =
        id_combine((uintptr_t)access->instruction, (uintptr_t)action.verb ^ action.method);
    KnownSite *site = table_get(&heap->sites, key);
    if (!site) {
        if (!(site = remember(heap, &heap->sites, key, sizeof *site))) return 0;
        site->function = JS_DupValue(heap->peeker.ctx, access->function);
        site->index = add_site(heap, access, action);
    }
    if (site->task != heap->task) site->repetitions = 0;
    site->task = heap->task;
    return site->repetitions++ < REPETITION_LIMIT ? site->index : 0;
}

/* Across runs, an object is known by the task and the site at which it was first a value. */
static void describe_value(HeapRecorder *heap, JSValueConst value, RecordedAccess *access) {
    const Recording *recording = heap->writer->recording;
    if (JS_IsUninitialized(value)) return;
    if (!JS_IsObject(value)) {
        access->value = heap_literal(heap, value);
        const char *text = recorded_text(recording, access->value);
        access->fingerprint = fingerprint_of(text, strlen(text));
        return;
    }
    Thing *thing = thing_for(heap, value, NULL);
    if (!thing) return;
    if (!thing->fingerprint) {
        Bytes name = {0};
        Bytes phrase = {0};
        peek_class(&heap->peeker, value, &name);
        bytes_printf(&phrase, "%s %s", strchr("AEIO", *bytes_text(&name)) ? "an" : "a",
                     bytes_text(&name));
        thing->class_name = writer_take_text(heap->writer, &phrase);
        bytes_free(&name);
        uint64_t id = id_combine(origin_of_task(recording, access->task)->id,
                                 site_of_access(recording, access)->id);
        thing->fingerprint = fingerprint_of(&id, sizeof id);
    }
    access->value = thing->class_name;
    access->fingerprint = thing->fingerprint;
}

void heap_record(HeapRecorder *heap, const JSAccess *access, Action action, Text key,
                 JSValueConst value) {
    uint32_t site = site_for(heap, access, action);
    Thing *thing = site ? thing_for(heap, access->object, access->variable) : NULL;
    if (!thing) return;
    bool side = action.kind == SUBJECT_LISTENERS;
    RecordedAccess record = {
        .task = heap->task, .site = site, .object = thing->objects[side], .key = key};
    record.event = heap->emit_count ? heap->emits[heap->emit_count - 1].event : 0;
    record.reads = action.reads;
    record.writes = action.writes;
    describe_value(heap, value, &record);
    writer_add_access(heap->writer, record, &thing->last_writes[side]);
}

/* Whether the access counts as one to the whole object. A collection's size depends on all of its
 * members, and a typed array has too many to tell apart. */
static bool stands_for_whole(HeapRecorder *heap, const JSAccess *access) {
    if (JS_IsMap(access->object) || JS_IsSet(access->object)) return true;
    if (JS_GetTypedArrayType(access->object) >= 0) return true;
    const char *name = recorded_text(heap->writer->recording, heap_name(heap, access->name));
    return JS_IsArray(access->object) && strcmp(name, "length") == 0;
}

/* Looking up a built-in method is not recorded, since its call is. */
static bool finds_built_in(HeapRecorder *heap, const JSAccess *access) {
    return access->kind == JS_ACCESS_READ && !access->variable &&
           JS_IsFunction(heap->peeker.ctx, access->value) &&
           JS_GetClassID(access->value) != JS_CLASS_PROMISE_RESOLVE_FUNCTION &&
           heap_author_of(heap, JS_GetFunctionFile(access->value)) == AUTHOR_GYRE;
}

static void see_access(JSAccessWatcher *watcher, JSContext *ctx, const JSAccess *access) {
    HeapRecorder *heap = container_of(watcher, HeapRecorder, watcher);
    if (!heap->writer || heap->writer->sizes.accesses == ACCESS_LIMIT) return;
    Author author = heap_author_of(heap, access->file);
    if (author != AUTHOR_USER && heap->skips_packages) return;
    while (heap->emit_count && (uintptr_t)access >= heap->emits[heap->emit_count - 1].depth)
        heap->emit_count--;
    if (access->kind == JS_ACCESS_CALL) {
        calls_record(heap, access, author);
        return;
    }
    if (author == AUTHOR_GYRE || finds_built_in(heap, access)) return;
    bool writes = access->kind == JS_ACCESS_WRITE;
    bool is_variable = access->variable || access->is_global;
    Action action = {is_variable ? SUBJECT_VARIABLE : SUBJECT_PROPERTY, writes ? "written" : "read",
                     .reads = !writes, .writes = writes};
    Text key = stands_for_whole(heap, access) ? 0 : heap_name(heap, access->name);
    heap_record(heap, access, action, key, access->value);
}

static bool init(JSContext *ctx, void *state) {
    HeapRecorder *heap = state;
    heap->watcher.access = see_access;
    int counter = JS_PauseInterrupts(ctx);
    bool is_ready = peeker_init(&heap->peeker, ctx);
    JS_ResumeInterrupts(ctx, counter);
    return is_ready;
}

static void let_go(JSContext *ctx, void *state) {
    HeapRecorder *heap = state;
    heap->writer = NULL;
    for (size_t i = 0; i < heap->things.capacity; i++) {
        const Thing *thing = heap->things.slots[i].value;
        if (thing) JS_FreeValue(ctx, thing->value);
        if (thing) JS_ReleaseVariable(ctx, thing->variable);
    }
    for (size_t i = 0; i < heap->sites.capacity; i++) {
        const KnownSite *site = heap->sites.slots[i].value;
        if (site) JS_FreeValue(ctx, site->function);
    }
    for (size_t i = 0; i < heap->names.capacity; i++)
        if (heap->names.slots[i].value) JS_FreeAtom(ctx, (JSAtom)heap->names.slots[i].key);
    table_free_with_values(&heap->things);
    table_free_with_values(&heap->sites);
    table_free_with_values(&heap->names);
    peeker_free(&heap->peeker);
}

HeapRecorder *heap_recorder_begin(Engine *engine, Writer *writer) {
    static const StateType type = {sizeof(HeapRecorder), init, let_go};
    HeapRecorder *heap = engine_state(engine->ctx, &type);
    if (!heap) {
        discard_exception(engine->ctx);
        writer_note_failure(writer);
        return NULL;
    }
    heap->writer = writer;
    JS_SetAccessWatcher(engine->ctx, &heap->watcher);
    return heap;
}
