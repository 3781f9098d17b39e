#include "observe/trace/values/preview.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/classes.h"
#include "engine/bind/values.h"

enum {
    MAX_ENTRIES = 8,
    MAX_OBJECTS = 24, /* for one event */
    MAX_DEPTH = 2,
    /* Listing keys takes as long as there are keys, so larger objects are described only once. */
    MAX_WATCHED_KEYS = 1000
};

/* In place of the hash of an object that has more keys than that. */
#define TOO_LARGE UINT64_MAX

typedef struct Visit {
    JSValue object;
    uint32_t id;
    int depth;
} Visit;

struct Previewer {
    Peeker peeker;
    Bytes hashes; /* uint64_t: of each object's last description, by id from 1 */
    Bytes variables, objects, brief;
    Bytes word; /* text on its way into JSON */

    Visit visits[MAX_OBJECTS];
    size_t visit_count;
    int depth;          /* of the object being described */
    size_t entry_count; /* that it has so far */
};

/* Eight bytes at a time, since every step hashes all that it describes. */
static uint64_t hash_description(const char *text, size_t size) {
    uint64_t hash = size, word = 0;
    for (size_t at = 0; at < size; at += sizeof word) {
        if (size < sizeof word)
            memcpy(&word, text, size);
        else /* the last word may overlap the one before */
            memcpy(&word, text + (size - at < sizeof word ? size - sizeof word : at), sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

static void put_word(Previewer *previewer, Bytes *json) {
    bytes_append_json(json, bytes_text(&previewer->word), previewer->word.size);
    bytes_truncate(&previewer->word, 0);
}

/* Numbers the object, the first time that it is seen. 0 when out of memory. */
static uint32_t identify(Previewer *previewer, JSValueConst object) {
    uint32_t *id = JS_GetWatchId(object);
    if (*id) return *id;
    bytes_append(&previewer->hashes, &(uint64_t){0}, sizeof(uint64_t));
    if (!previewer->hashes.failed) *id = (uint32_t)(previewer->hashes.size / sizeof(uint64_t));
    return *id;
}

static uint64_t *last_hash(const Previewer *previewer, uint32_t id) {
    return (uint64_t *)previewer->hashes.data + id - 1;
}

static void plan_visit(Previewer *previewer, JSValueConst object, uint32_t id) {
    if (!id || *last_hash(previewer, id) == TOO_LARGE) return;
    if (previewer->depth == MAX_DEPTH || previewer->visit_count == MAX_OBJECTS) return;
    for (size_t i = 0; i < previewer->visit_count; i++)
        if (previewer->visits[i].id == id) return;
    previewer->visits[previewer->visit_count++] =
        (Visit){JS_DupValue(previewer->peeker.ctx, object), id, previewer->depth + 1};
}

static void put_value(Previewer *previewer, JSValueConst value, Bytes *json) {
    if (JS_IsObject(value)) {
        uint32_t id = identify(previewer, value);
        bytes_append_text(json, "{\"ref\":");
        bytes_append_number(json, id);
        bytes_append_text(json, "}");
        plan_visit(previewer, value, id);
    } else {
        peek_primitive(&previewer->peeker, value, &previewer->word);
        put_word(previewer, json);
    }
}

static void put_in_brief(const Peeker *peeker, JSValueConst value, Bytes *text) {
    if (JS_IsObject(value))
        peek_class(peeker, value, text);
    else
        peek_primitive(peeker, value, text);
}

/* Entries. Each one's key is in `word`. */

static void begin_entry(Previewer *previewer) {
    bytes_append_text(&previewer->objects, previewer->entry_count++ ? ",[" : ",\"entries\":[[");
    put_word(previewer, &previewer->objects);
    bytes_append_text(&previewer->objects, ",");
}

/* Consumes `value`. */
static void put_entry(Previewer *previewer, JSValue value) {
    begin_entry(previewer);
    put_value(previewer, value, &previewer->objects);
    bytes_append_text(&previewer->objects, "]");
    JS_FreeValue(previewer->peeker.ctx, value);
}

static void put_property(Previewer *previewer, JSValueConst object, JSAtom key) {
    JSContext *ctx = previewer->peeker.ctx;
    JSPropertyDescriptor property;
    int found = JS_GetOwnProperty(ctx, &property, object, key);
    if (found < 0) discard_exception(ctx);
    if (found <= 0) return;
    peek_text(&previewer->peeker, JS_AtomToString(ctx, key), &previewer->word);
    if (property.flags & JS_PROP_GETSET) {
        begin_entry(previewer);
        bytes_append_text(&previewer->objects, "\"(getter)\"]");
    } else {
        put_entry(previewer, property.value);
    }
    JS_FreeValue(ctx, property.getter);
    JS_FreeValue(ctx, property.setter);
}

static bool is_private(JSContext *ctx, JSAtom key) {
    const char *name = JS_AtomToCString(ctx, key);
    if (!name) discard_exception(ctx);
    bool has_underscore = name && name[0] == '_';
    JS_FreeCString(ctx, name);
    return has_underscore;
}

/* Each of these gives the number of entries that there are. */

static uint32_t put_properties(Previewer *previewer, const Visit *visit) {
    JSContext *ctx = previewer->peeker.ctx;
    JSPropertyEnum *keys;
    uint32_t count;
    int flags = JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY;
    if (JS_GetOwnPropertyNames(ctx, &keys, &count, visit->object, flags) < 0) {
        discard_exception(ctx);
        return 0;
    }
    /* If they do not all fit, those that begin with `_` are the first to be left out. */
    uint32_t spare = count > MAX_ENTRIES ? count - MAX_ENTRIES : 0;
    for (uint32_t i = 0; i < count && previewer->entry_count < MAX_ENTRIES; i++) {
        if (spare && is_private(ctx, keys[i].atom))
            spare--;
        else
            put_property(previewer, visit->object, keys[i].atom);
    }
    JS_FreePropertyEnum(ctx, keys, count);
    if (count > MAX_WATCHED_KEYS) *last_hash(previewer, visit->id) = TOO_LARGE;
    return count;
}

static void put_summary(Previewer *previewer) {
    if (!previewer->word.size) return;
    bytes_append_text(&previewer->objects, ",\"summary\":");
    put_word(previewer, &previewer->objects);
}

static uint32_t put_length(Previewer *previewer, JSValue number) {
    uint32_t length = 0;
    JS_ToUint32(previewer->peeker.ctx, &length, number);
    bytes_append_number(&previewer->word, length);
    put_summary(previewer);
    return length;
}

static uint32_t put_elements(Previewer *previewer, JSValueConst array, JSValue length_value) {
    JSContext *ctx = previewer->peeker.ctx;
    uint32_t length = put_length(previewer, length_value);
    for (uint32_t i = 0; i < length && i < MAX_ENTRIES; i++) {
        JSAtom index = JS_NewAtomUInt32(ctx, i);
        put_property(previewer, array, index);
        JS_FreeAtom(ctx, index);
    }
    return length;
}

static uint32_t put_members(Previewer *previewer, JSValueConst collection, bool is_map) {
    const Peeker *peeker = &previewer->peeker;
    JSContext *ctx = peeker->ctx;
    uint32_t size =
        put_length(previewer, peek_call(peeker, is_map ? MAP_SIZE : SET_SIZE, collection, 0, NULL));
    JSValue iterator = peek_call(peeker, is_map ? MAP_ENTRIES : SET_ENTRIES, collection, 0, NULL);
    for (uint32_t i = 0; i < size && i < MAX_ENTRIES; i++) {
        JSValue step = peek_call(peeker, is_map ? MAP_NEXT : SET_NEXT, iterator, 0, NULL);
        JSValue pair = peek_own(peeker, step, "value");
        JSValue key = is_map ? peek_own(peeker, pair, "0") : JS_NewUint32(ctx, i);
        put_in_brief(peeker, key, &previewer->word);
        put_entry(previewer, peek_own(peeker, pair, "1"));
        JS_FreeValue(ctx, key);
        JS_FreeValue(ctx, pair);
        JS_FreeValue(ctx, step);
    }
    JS_FreeValue(ctx, iterator);
    return size;
}

static uint32_t put_promise(Previewer *previewer, JSValueConst promise, JSPromiseStateEnum state) {
    static const char *const states[] = {"pending", "fulfilled", "rejected"};
    bytes_append_text(&previewer->word, states[state]);
    put_summary(previewer);
    if (state == JS_PROMISE_PENDING) return 0;
    bytes_append_text(&previewer->word, state == JS_PROMISE_FULFILLED ? "value" : "reason");
    put_entry(previewer, JS_PromiseResult(previewer->peeker.ctx, promise));
    return 1;
}

static JSValue summary_of(const Peeker *peeker, JSValueConst object) {
    switch (JS_GetClassID(object)) {
    case JS_CLASS_ERROR:
        return peek_own(peeker, object, "message");
    case JS_CLASS_DATE:
        return peek_call(peeker, DATE_TO_TEXT, object, 0, NULL);
    case JS_CLASS_REGEXP:
        return peek_call(peeker, REGEXP_SOURCE, object, 0, NULL);
    default:
        return JS_IsFunction(peeker->ctx, object) ? peek_own(peeker, object, "name") : JS_UNDEFINED;
    }
}

static uint32_t put_contents(Previewer *previewer, const Visit *visit) {
    const Peeker *peeker = &previewer->peeker;
    JSValueConst object = visit->object;
    JSClassID class = JS_GetClassID(object);
    if (class == JS_CLASS_PROXY) return 0;
    if (class == JS_CLASS_MAP || class == JS_CLASS_SET)
        return put_members(previewer, object, class == JS_CLASS_MAP);
    if (class == JS_CLASS_ARRAY)
        return put_elements(previewer, object, peek_own(peeker, object, "length"));
    if (class >= JS_CLASS_UINT8C_ARRAY && class < JS_CLASS_DATAVIEW)
        return put_elements(previewer, object,
                            peek_call(peeker, TYPED_ARRAY_LENGTH, object, 0, NULL));
    int state = (int)JS_PromiseState(peeker->ctx, object);
    if (state >= 0) return put_promise(previewer, object, state);

    peek_text(peeker, summary_of(peeker, object), &previewer->word);
    put_summary(previewer);
    return put_properties(previewer, visit);
}

/* Adds the object's description, unless it is the same as the last time. */
static void describe(Previewer *previewer, const Visit *visit) {
    Bytes *json = &previewer->objects;
    size_t start = json->size;
    previewer->depth = visit->depth;
    previewer->entry_count = 0;
    bytes_append_text(json, start ? ",{\"id\":" : "[{\"id\":");
    bytes_append_number(json, visit->id);
    bytes_append_text(json, ",\"class\":");
    peek_class(&previewer->peeker, visit->object, &previewer->word);
    put_word(previewer, json);
    uint32_t count = put_contents(previewer, visit);
    if (previewer->entry_count) bytes_append_text(json, "]");
    if (count > MAX_ENTRIES) bytes_printf(json, ",\"more\":%u", count - MAX_ENTRIES);
    bytes_append_text(json, "}");
    if (json->failed) return;

    uint64_t *last = last_hash(previewer, visit->id);
    if (*last == TOO_LARGE) return;
    uint64_t hash = hash_description(json->data + start + 1, json->size - start - 1);
    if (hash == *last) bytes_truncate(json, start);
    *last = hash;
}

static void put_variable(Previewer *previewer, const JSWatchLocal *local, bool with_brief) {
    Bytes *json = &previewer->variables, *brief = &previewer->brief;
    const Peeker *peeker = &previewer->peeker;
    peek_text(peeker, JS_AtomToString(peeker->ctx, local->name), &previewer->word);
    if (with_brief) {
        if (brief->size) bytes_append_text(brief, ", ");
        bytes_append_text(brief, bytes_text(&previewer->word));
        bytes_append_text(brief, " = ");
        put_in_brief(peeker, local->value, brief);
    }

    bytes_append_text(json, json->size > 1 ? ",[" : "[");
    put_word(previewer, json);
    bytes_append_text(json, ",");
    put_value(previewer, local->value, json);
    bytes_append_text(json, "]");
}

static const char *text_or_null(const Bytes *text) {
    return text->size && !text->failed ? text->data : NULL;
}

Preview preview_variables(Previewer *previewer, const JSWatchLocal *locals, int count,
                          bool with_brief) {
    JSContext *ctx = previewer->peeker.ctx;
    bytes_truncate(&previewer->variables, 0);
    bytes_truncate(&previewer->objects, 0);
    bytes_truncate(&previewer->brief, 0);
    previewer->depth = 0;
    bytes_append_text(&previewer->variables, "[");
    for (int i = 0; i < count; i++)
        put_variable(previewer, &locals[i], with_brief);
    bytes_append_text(&previewer->variables, "]");

    for (size_t i = 0; i < previewer->visit_count; i++) {
        describe(previewer, &previewer->visits[i]);
        JS_FreeValue(ctx, previewer->visits[i].object);
    }
    previewer->visit_count = 0;
    if (previewer->objects.size) bytes_append_text(&previewer->objects, "]");
    return (Preview){
        .variables = text_or_null(&previewer->variables),
        .hash = count ? hash_description(previewer->variables.data, previewer->variables.size) : 0,
        .objects = text_or_null(&previewer->objects),
        .brief = text_or_null(&previewer->brief)};
}

Previewer *previewer_new(JSContext *ctx) {
    Previewer *previewer = calloc(1, sizeof *previewer);
    if (!previewer) return NULL;
    int interrupt_counter = JS_PauseInterrupts(ctx);
    bool is_ready = peeker_init(&previewer->peeker, ctx);
    JS_ResumeInterrupts(ctx, interrupt_counter);
    if (is_ready) return previewer;
    previewer_free(previewer);
    return NULL;
}

const Peeker *previewer_peeker(const Previewer *previewer) {
    return &previewer->peeker;
}

void previewer_free(Previewer *previewer) {
    if (!previewer) return;
    peeker_free(&previewer->peeker);
    bytes_free(&previewer->hashes);
    bytes_free(&previewer->variables);
    bytes_free(&previewer->objects);
    bytes_free(&previewer->brief);
    bytes_free(&previewer->word);
    free(previewer);
}
