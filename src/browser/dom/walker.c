#include "browser/dom/walker.h"

#include "browser/dom/interfaces.h"
#include "engine/bind/objects.h"
#include "web/dom_exception.h"

typedef enum Verdict {
    VERDICT_FAILED,
    VERDICT_ACCEPT,
    VERDICT_REJECT, /* with its descendants */
    VERDICT_SKIP
} Verdict;

enum {
    ROOT,
    CURRENT,
    FILTER,
    SHOWN,
    CANDIDATE, /* the node that was judged last, which the filter may have removed */
    VALUE_COUNT
};

typedef struct Walker {
    JSValue values[VALUE_COUNT];
    bool is_filtering;
} Walker;

static SharedClassId walker_class_id;

static Verdict judge(JSContext *ctx, Walker *walker, DomNode *node) {
    uint32_t shown, verdict = VERDICT_FAILED;
    JSValueConst filter = walker->values[FILTER];
    JS_ToUint32(ctx, &shown, walker->values[SHOWN]);
    if (!(shown >> (node->type - 1) & 1)) return VERDICT_SKIP;
    if (JS_IsNull(filter)) return VERDICT_ACCEPT;

    value_replace(ctx, &walker->values[CANDIDATE], node_value(ctx, node));
    JSValueConst *argument = &walker->values[CANDIDATE];
    walker->is_filtering = true;
    JSValue result = JS_IsFunction(ctx, filter)
                         ? JS_Call(ctx, filter, JS_UNDEFINED, 1, argument)
                         : object_invoke(ctx, filter, "acceptNode", 1, argument);
    bool failed = JS_IsException(result) || JS_ToUint32(ctx, &verdict, result);
    walker->is_filtering = false;
    JS_FreeValue(ctx, result);
    if (failed) return VERDICT_FAILED;
    return verdict == VERDICT_ACCEPT || verdict == VERDICT_REJECT ? verdict : VERDICT_SKIP;
}

/* Ends a move at a node that was accepted, or whose filter threw. */
static JSValue arrive(JSContext *ctx, Walker *walker, DomNode *node, Verdict verdict) {
    if (verdict == VERDICT_FAILED) return JS_EXCEPTION;
    value_replace(ctx, &walker->values[CURRENT], node_value(ctx, node));
    return node_value(ctx, node);
}

static bool ends_move(Verdict verdict) {
    return verdict == VERDICT_ACCEPT || verdict == VERDICT_FAILED;
}

static DomNode *child_of(const DomNode *node, bool backwards) {
    return backwards ? node->last : node->first;
}

static DomNode *sibling_of(const DomNode *node, bool backwards) {
    return backwards ? node->previous : node->next;
}

static JSValue to_parent(JSContext *ctx, Walker *walker, DomNode *node, bool backwards) {
    while (node != node_of(walker->values[ROOT]) && (node = node->parent)) {
        Verdict verdict = judge(ctx, walker, node);
        if (ends_move(verdict)) return arrive(ctx, walker, node, verdict);
    }
    return JS_NULL;
}

/* The first accepted node after `node`, without leaving the root or the node `limit`. */
static JSValue descend(JSContext *ctx, Walker *walker, DomNode *node, int limit, bool backwards) {
    const DomNode *root = node_of(walker->values[ROOT]);
    for (Verdict verdict = VERDICT_SKIP;;) {
        DomNode *next = verdict == VERDICT_SKIP ? child_of(node, backwards) : NULL;
        for (; !next; node = node->parent) {
            if (!node || node == root || node == node_of(walker->values[limit])) return JS_NULL;
            next = sibling_of(node, backwards);
        }
        node = next;
        verdict = judge(ctx, walker, node);
        if (ends_move(verdict)) return arrive(ctx, walker, node, verdict);
    }
}

static JSValue to_child(JSContext *ctx, Walker *walker, DomNode *node, bool backwards) {
    return descend(ctx, walker, node, CURRENT, backwards);
}

static JSValue to_next(JSContext *ctx, Walker *walker, DomNode *node, bool backwards) {
    return descend(ctx, walker, node, ROOT, false);
}

static JSValue to_previous(JSContext *ctx, Walker *walker, DomNode *node, bool backwards) {
    while (node != node_of(walker->values[ROOT])) {
        bool goes_down = node->previous;
        node = goes_down ? node->previous : node->parent;
        if (!node) break;
        Verdict verdict = judge(ctx, walker, node);
        while (goes_down && verdict != VERDICT_REJECT && verdict != VERDICT_FAILED && node->last) {
            node = node->last;
            verdict = judge(ctx, walker, node);
        }
        if (ends_move(verdict)) return arrive(ctx, walker, node, verdict);
    }
    return JS_NULL;
}

static JSValue to_sibling(JSContext *ctx, Walker *walker, DomNode *node, bool backwards) {
    const DomNode *root = node_of(walker->values[ROOT]);
    while (node != root) {
        for (DomNode *next = sibling_of(node, backwards); next;) {
            node = next;
            Verdict verdict = judge(ctx, walker, node);
            if (ends_move(verdict)) return arrive(ctx, walker, node, verdict);
            next = verdict == VERDICT_SKIP ? child_of(node, backwards) : NULL;
            if (!next) next = sibling_of(node, backwards);
        }
        node = node->parent;
        Verdict verdict = node && node != root ? judge(ctx, walker, node) : VERDICT_ACCEPT;
        if (ends_move(verdict)) return verdict == VERDICT_FAILED ? JS_EXCEPTION : JS_NULL;
    }
    return JS_NULL;
}

enum {
    PARENT,
    CHILD,
    SIBLING,
    NEXT,
    PREVIOUS,
    BACKWARDS = 1 << 3
};

static JSValue move(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int way) {
    static JSValue (*const moves[])(JSContext *, Walker *, DomNode *,
                                    bool) = {to_parent, to_child, to_sibling, to_next, to_previous};
    Walker *walker = JS_GetOpaque2(ctx, self, walker_class_id);
    if (!walker) return JS_EXCEPTION;
    if (walker->is_filtering)
        return throw_dom_exception(ctx, "InvalidStateError", "A filter cannot move its walker.");
    return moves[way & ~BACKWARDS](ctx, walker, node_of(walker->values[CURRENT]), way & BACKWARDS);
}

static JSValue get_value(JSContext *ctx, JSValueConst self, int which) {
    Walker *walker = JS_GetOpaque2(ctx, self, walker_class_id);
    return walker ? JS_DupValue(ctx, walker->values[which]) : JS_EXCEPTION;
}

static JSValue set_current(JSContext *ctx, JSValueConst self, JSValueConst node, int which) {
    Walker *walker = JS_GetOpaque2(ctx, self, walker_class_id);
    if (!walker || !node_argument(ctx, node)) return JS_EXCEPTION;
    value_replace(ctx, &walker->values[which], JS_DupValue(ctx, node));
    return JS_UNDEFINED;
}

static void walker_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    Walker *walker = JS_GetOpaque(object, walker_class_id);
    for (int i = 0; walker && i < VALUE_COUNT; i++)
        JS_MarkValue(rt, walker->values[i], mark);
}

static void walker_finalize(JSRuntime *rt, JSValue object) {
    Walker *walker = JS_GetOpaque(object, walker_class_id);
    for (int i = 0; walker && i < VALUE_COUNT; i++)
        JS_FreeValueRT(rt, walker->values[i]);
    js_free_rt(rt, walker);
}

static bool define_class(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    static const JSClassDef definition = {"TreeWalker", walker_finalize, walker_mark};
    return class_define(ctx, &walker_class_id, &definition, NULL, 0);
}

JSValue walker_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t shown = UINT32_MAX;
    JSValueConst given = optional_argument(argc, argv, 1),
                 filter = optional_argument(argc, argv, 2);
    if (!node_argument(ctx, argv[0]) || (!JS_IsUndefined(given) && JS_ToUint32(ctx, &shown, given)))
        return JS_EXCEPTION;
    if (!is_nullish(filter) && !JS_IsObject(filter))
        return throw_wrong_type(ctx, "filter", "NodeFilter", filter);
    JSValueConst prototype = interface_prototype(ctx, &tree_walker_interface);
    if (JS_IsException(prototype)) return prototype;
    JSValue object = JS_NewObjectProtoClass(ctx, prototype, walker_class_id);
    Walker *walker = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *walker);
    if (!walker) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    *walker = (Walker){{JS_DupValue(ctx, argv[0]), JS_DupValue(ctx, argv[0]),
                        is_nullish(filter) ? JS_NULL : JS_DupValue(ctx, filter),
                        JS_NewUint32(ctx, shown), JS_NULL}};
    JS_SetOpaque(object, walker);
    return object;
}

static const JSCFunctionListEntry members[] = {
    ATTRIBUTE_MAGIC("root", get_value, NULL, ROOT),
    ATTRIBUTE_MAGIC("whatToShow", get_value, NULL, SHOWN),
    ATTRIBUTE_MAGIC("filter", get_value, NULL, FILTER),
    ATTRIBUTE_MAGIC("currentNode", get_value, set_current, CURRENT),
    METHOD_MAGIC("parentNode", 0, move, PARENT),
    METHOD_MAGIC("firstChild", 0, move, CHILD),
    METHOD_MAGIC("lastChild", 0, move, CHILD | BACKWARDS),
    METHOD_MAGIC("nextSibling", 0, move, SIBLING),
    METHOD_MAGIC("previousSibling", 0, move, SIBLING | BACKWARDS),
    METHOD_MAGIC("nextNode", 0, move, NEXT),
    METHOD_MAGIC("previousNode", 0, move, PREVIOUS),
};

const Interface tree_walker_interface = {"TreeWalker", .members = MEMBERS(members),
                                         .complete = define_class};

#define SHOW(name, type) CONSTANT("SHOW_" name, 1 << ((type)-1))

static const JSCFunctionListEntry filter_constants[] = {
    CONSTANT("FILTER_ACCEPT", VERDICT_ACCEPT),
    CONSTANT("FILTER_REJECT", VERDICT_REJECT),
    CONSTANT("FILTER_SKIP", VERDICT_SKIP),
    JS_PROP_INT64_DEF("SHOW_ALL", UINT32_MAX, JS_PROP_ENUMERABLE),
    SHOW("ELEMENT", NODE_ELEMENT),
    SHOW("ATTRIBUTE", NODE_ATTRIBUTE),
    SHOW("TEXT", NODE_TEXT),
    SHOW("CDATA_SECTION", NODE_CDATA),
    SHOW("PROCESSING_INSTRUCTION", NODE_INSTRUCTION),
    SHOW("COMMENT", NODE_COMMENT),
    SHOW("DOCUMENT", NODE_DOCUMENT),
    SHOW("DOCUMENT_TYPE", NODE_DOCTYPE),
    SHOW("DOCUMENT_FRAGMENT", NODE_FRAGMENT),
};

const Interface node_filter_interface = {"NodeFilter", .statics = MEMBERS(filter_constants)};
