#include "browser/dom/collection.h"

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

typedef enum CollectionKind {
    COLLECTION_FIXED,
    COLLECTION_CHILD_NODES,
    COLLECTION_CHILD_ELEMENTS,
    COLLECTION_MATCHES
} CollectionKind;

#define NOT_COUNTED UINT32_MAX

typedef struct Collection {
    CollectionKind kind;
    uint32_t length;
    Selector *selector;
    /* A live list remembers its last item until the tree changes, so a loop over it is linear. */
    uint64_t version;
    DomNode *cursor;
    uint32_t cursor_index, value_count;
    JSValue values[]; /* a fixed list's nodes, or a live list's root */
} Collection;

static SharedClassId collection_class_id;

static bool includes(JSContext *ctx, const Collection *collection, DomNode *root, DomNode *node) {
    if (collection->kind == COLLECTION_CHILD_NODES) return true;
    return node->type == NODE_ELEMENT &&
           (!collection->selector || selector_matches(ctx, collection->selector, node, root));
}

/* The member after `node`, or with NULL the first. */
static DomNode *member_after(JSContext *ctx, const Collection *collection, DomNode *node) {
    DomNode *root = node_of(collection->values[0]);
    do {
        if (!node)
            node = root->first;
        else
            node = collection->kind == COLLECTION_MATCHES ? node_following(node, root) : node->next;
    } while (node && !includes(ctx, collection, root, node));
    return node;
}

static void collection_refresh(JSContext *ctx, Collection *collection) {
    uint64_t version = dom_of(ctx)->version;
    if (collection->kind == COLLECTION_FIXED || collection->version == version) return;
    DomNode *root = node_of(collection->values[0]);
    collection->version = version;
    collection->cursor = NULL;
    collection->length = collection->kind == COLLECTION_CHILD_NODES      ? root->child_count
                         : collection->kind == COLLECTION_CHILD_ELEMENTS ? root->element_count
                                                                         : NOT_COUNTED;
}

static uint32_t collection_length(JSContext *ctx, Collection *collection) {
    collection_refresh(ctx, collection);
    if (collection->length != NOT_COUNTED) return collection->length;
    collection->length = 0;
    for (DomNode *node = NULL; (node = member_after(ctx, collection, node));)
        collection->length++;
    return collection->length;
}

/* Children can also be reached from the end, which a loop that counts down needs. */
static void cursor_seek_backwards(Collection *collection, uint32_t index) {
    bool elements_only = collection->kind == COLLECTION_CHILD_ELEMENTS;
    DomNode *node = collection->cursor;
    uint32_t at = collection->cursor_index;
    if (!node) {
        node = node_of(collection->values[0])->last;
        if (elements_only) node = element_at_or_before(node);
        at = collection->length - 1;
    }
    for (; at > index; at--)
        node = elements_only ? element_at_or_before(node->previous) : node->previous;
    collection->cursor = node;
    collection->cursor_index = at;
}

static DomNode *collection_item(JSContext *ctx, Collection *collection, uint32_t index) {
    collection_refresh(ctx, collection);
    if (index >= collection->length) return NULL;
    if (collection->kind == COLLECTION_FIXED) return node_of(collection->values[index]);

    uint32_t known = collection->cursor ? collection->cursor_index : collection->length;
    if (collection->kind != COLLECTION_MATCHES && index > known / 2)
        cursor_seek_backwards(collection, index);
    if (!collection->cursor || collection->cursor_index > index) {
        collection->cursor = member_after(ctx, collection, NULL);
        collection->cursor_index = 0;
    }
    for (; collection->cursor && collection->cursor_index < index; collection->cursor_index++)
        collection->cursor = member_after(ctx, collection, collection->cursor);
    return collection->cursor;
}

/* The engine has no way to read an index out of an atom, only to make the atom of an index. */
static bool atom_to_index(JSContext *ctx, JSAtom atom, uint32_t *index) {
    *index = atom & INT32_MAX; /* what the index would be, if the atom is one */
    return JS_NewAtomUInt32(ctx, *index) == atom;
}

static int get_own_property(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst object,
                            JSAtom name) {
    uint32_t index;
    if (!atom_to_index(ctx, name, &index)) return false;
    DomNode *node = collection_item(ctx, JS_GetOpaque(object, collection_class_id), index);
    if (node && descriptor)
        *descriptor =
            (JSPropertyDescriptor){MEMBER_FLAGS, node_value(ctx, node), JS_UNDEFINED, JS_UNDEFINED};
    return node != NULL;
}

static int get_own_property_names(JSContext *ctx, JSPropertyEnum **names, uint32_t *count,
                                  JSValueConst object) {
    *count = collection_length(ctx, JS_GetOpaque(object, collection_class_id));
    *names = js_malloc(ctx, (*count + 1) * sizeof **names);
    if (!*names) return -1;
    for (uint32_t i = 0; i < *count; i++)
        (*names)[i] = (JSPropertyEnum){true, JS_NewAtomUInt32(ctx, i)};
    return 0;
}

static void collection_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    Collection *collection = JS_GetOpaque(object, collection_class_id);
    for (uint32_t i = 0; collection && i < collection->value_count; i++)
        JS_MarkValue(rt, collection->values[i], mark);
}

static void collection_finalize(JSRuntime *rt, JSValue object) {
    Collection *collection = JS_GetOpaque(object, collection_class_id);
    if (!collection) return;
    for (uint32_t i = 0; i < collection->value_count; i++)
        JS_FreeValueRT(rt, collection->values[i]);
    selector_free(rt, collection->selector);
    js_free_rt(rt, collection);
}

static bool collections_init(JSContext *ctx, void *state) {
    static JSClassExoticMethods indexed = {get_own_property, get_own_property_names};
    static const JSClassDef definition = {"NodeList", collection_finalize, collection_mark,
                                          .exotic = &indexed};
    return class_define(ctx, &collection_class_id, &definition, NULL, 0);
}

static const StateType collections_state = {.init = collections_init};

static JSValue collection_new(JSContext *ctx, CollectionKind kind, const JSValue *values,
                              size_t count, Selector *selector) {
    bool has_any_node = kind == COLLECTION_FIXED || kind == COLLECTION_CHILD_NODES;
    JSValueConst prototype =
        interface_prototype(ctx, has_any_node ? &node_list_interface : &html_collection_interface);
    JSValue object = JS_IsException(prototype) || !engine_state(ctx, &collections_state)
                         ? JS_EXCEPTION
                         : JS_NewObjectProtoClass(ctx, prototype, collection_class_id);
    Collection *collection = JS_IsException(object)
                                 ? NULL
                                 : js_malloc(ctx, sizeof *collection + count * sizeof(JSValue));
    if (!collection) {
        selector_free(JS_GetRuntime(ctx), selector);
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    *collection = (Collection){kind, (uint32_t)count, selector, .version = UINT64_MAX,
                               .value_count = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        collection->values[i] = JS_DupValue(ctx, values[i]);
    JS_SetOpaque(object, collection);
    return object;
}

JSValue collection_of_nodes(JSContext *ctx, const JSValue *nodes, size_t count) {
    return collection_new(ctx, COLLECTION_FIXED, nodes, count, NULL);
}

JSValue collection_of_children(JSContext *ctx, DomNode *parent, bool elements_only) {
    return collection_new(ctx, elements_only ? COLLECTION_CHILD_ELEMENTS : COLLECTION_CHILD_NODES,
                          &parent->target.object, 1, NULL);
}

JSValue collection_of_matches(JSContext *ctx, DomNode *root, Selector *selector) {
    return collection_new(ctx, COLLECTION_MATCHES, &root->target.object, 1, selector);
}

static JSValue get_length(JSContext *ctx, JSValueConst self) {
    Collection *collection = JS_GetOpaque2(ctx, self, collection_class_id);
    return collection ? JS_NewUint32(ctx, collection_length(ctx, collection)) : JS_EXCEPTION;
}

static JSValue item(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t index;
    Collection *collection = JS_GetOpaque2(ctx, self, collection_class_id);
    if (!collection || JS_ToUint32(ctx, &index, argv[0])) return JS_EXCEPTION;
    return node_value(ctx, collection_item(ctx, collection, index));
}

static bool borrow_array_methods(JSContext *ctx, const Interface *interface,
                                 JSValueConst prototype) {
    JSValueConst arguments[] = {prototype, JS_NewBool(ctx, interface == &node_list_interface)};
    return !JS_IsException(builtin_call(ctx, "browser/dom/iterable", "makeIterable", 2, arguments));
}

static const JSCFunctionListEntry members[] = {
    ATTRIBUTE("length", get_length, NULL),
    METHOD("item", 1, item),
};

const Interface node_list_interface = {
    .name = "NodeList",
    .members = MEMBERS(members),
    .complete = borrow_array_methods,
};

const Interface html_collection_interface = {
    .name = "HTMLCollection",
    .members = MEMBERS(members),
    .complete = borrow_array_methods,
};
