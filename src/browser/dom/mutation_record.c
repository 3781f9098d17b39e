/* A page can make a great many records and read few of them. So a record is one block of memory,
 * and its two lists of nodes are made when they are first read. */
#include "browser/dom/mutation_record.h"

#include "engine/bind/values.h"

typedef enum Slot {
    SLOT_TARGET,
    SLOT_PREVIOUS,
    SLOT_NEXT,
    SLOT_ATTRIBUTE,
    SLOT_OLD_VALUE,
    SLOT_ADDED,
    SLOT_REMOVED,
    SLOT_COUNT
} Slot;

typedef struct Record {
    const char *type;
    uint32_t added_count, removed_count;
    JSValue values[]; /* the slots, then the added nodes, then the removed ones */
} Record;

static SharedClassId record_class;

static size_t count_values(const Record *record) {
    return (size_t)SLOT_COUNT + record->added_count + record->removed_count;
}

static void record_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    const Record *record = JS_GetOpaque(object, record_class);
    for (size_t i = 0; i < count_values(record); i++)
        JS_MarkValue(rt, record->values[i], mark);
}

static void record_finalize(JSRuntime *rt, JSValue object) {
    const Record *record = JS_GetOpaque(object, record_class);
    for (size_t i = 0; i < count_values(record); i++)
        JS_FreeValueRT(rt, record->values[i]);
}

static bool records_init(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"MutationRecord", record_finalize, record_mark};
    JSValueConst prototype = interface_prototype(ctx, &mutation_record_interface);
    if (JS_IsException(prototype) || !class_define(ctx, &record_class, &definition, NULL, 0))
        return false;
    JS_SetClassProto(ctx, record_class, JS_DupValue(ctx, prototype));
    return true;
}

static const StateType records_state = {.init = records_init};

JSValue mutation_record_new(JSContext *ctx, const Mutation *mutation, bool with_old_value) {
    if (!engine_state(ctx, &records_state)) return JS_EXCEPTION;
    NodeRun added = mutation->added, removed = mutation->removed;
    Record head = {mutation->type, (uint32_t)added.count, (uint32_t)removed.count};
    void *data;
    JSValue object = JS_NewObjectWithData(
        ctx, record_class, sizeof head + count_values(&head) * sizeof(JSValue), &data);
    if (JS_IsException(object)) return object;
    *(Record *)data = head;
    JSValue *values = ((Record *)data)->values, *nodes = values + SLOT_COUNT;
    values[SLOT_TARGET] = node_value(ctx, mutation->target);
    values[SLOT_PREVIOUS] = node_value(ctx, mutation->previous);
    values[SLOT_NEXT] = node_value(ctx, mutation->next);
    values[SLOT_ATTRIBUTE] =
        mutation->attribute ? JS_AtomToString(ctx, mutation->attribute) : JS_NULL;
    values[SLOT_OLD_VALUE] = with_old_value ? JS_DupValue(ctx, mutation->old_value) : JS_NULL;
    values[SLOT_ADDED] = values[SLOT_REMOVED] = JS_UNDEFINED;
    for (size_t i = 0; i < added.count; i++)
        *nodes++ = node_value(ctx, added.nodes[i]);
    for (size_t i = 0; i < removed.count; i++)
        *nodes++ = node_value(ctx, removed.nodes[i]);
    if (JS_IsException(values[SLOT_ATTRIBUTE])) value_replace(ctx, &object, JS_EXCEPTION);
    return object;
}

static Record *record_unwrap(JSContext *ctx, JSValueConst self) {
    Record *record = JS_GetOpaque(self, record_class);
    if (!record) throw_illegal_invocation(ctx, &mutation_record_interface);
    return record;
}

static JSValue get_type(JSContext *ctx, JSValueConst self) {
    const Record *record = record_unwrap(ctx, self);
    return record ? JS_NewAtomString(ctx, record->type) : JS_EXCEPTION;
}

static JSValue get_namespace(JSContext *ctx, JSValueConst self) {
    return record_unwrap(ctx, self) ? JS_NULL : JS_EXCEPTION;
}

static JSValue get_slot(JSContext *ctx, JSValueConst self, int slot) {
    const Record *record = record_unwrap(ctx, self);
    return record ? JS_DupValue(ctx, record->values[slot]) : JS_EXCEPTION;
}

static JSValue get_list(JSContext *ctx, JSValueConst self, int slot) {
    Record *record = record_unwrap(ctx, self);
    if (!record) return JS_EXCEPTION;
    if (JS_IsUndefined(record->values[slot])) {
        const JSValue *added = record->values + SLOT_COUNT, *removed = added + record->added_count;
        JSValue list = slot == SLOT_ADDED
                           ? collection_of_nodes(ctx, added, record->added_count)
                           : collection_of_nodes(ctx, removed, record->removed_count);
        if (JS_IsException(list)) return list;
        record->values[slot] = list;
    }
    return JS_DupValue(ctx, record->values[slot]);
}

static const JSCFunctionListEntry members[] = {
    ATTRIBUTE("type", get_type, NULL),
    ATTRIBUTE_MAGIC("target", get_slot, NULL, SLOT_TARGET),
    ATTRIBUTE_MAGIC("addedNodes", get_list, NULL, SLOT_ADDED),
    ATTRIBUTE_MAGIC("removedNodes", get_list, NULL, SLOT_REMOVED),
    ATTRIBUTE_MAGIC("previousSibling", get_slot, NULL, SLOT_PREVIOUS),
    ATTRIBUTE_MAGIC("nextSibling", get_slot, NULL, SLOT_NEXT),
    ATTRIBUTE_MAGIC("attributeName", get_slot, NULL, SLOT_ATTRIBUTE),
    ATTRIBUTE("attributeNamespace", get_namespace, NULL),
    ATTRIBUTE_MAGIC("oldValue", get_slot, NULL, SLOT_OLD_VALUE),
};

const Interface mutation_record_interface = {.name = "MutationRecord", .members = MEMBERS(members)};
