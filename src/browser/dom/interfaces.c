#include "browser/dom/interfaces.h"

#include <string.h>

#include "browser/dom/collection.h"
#include "browser/dom/mutation.h"
#include "browser/dom/walker.h"
#include "engine/bind/builtins.h"

bool accessors_define(JSContext *ctx, JSValueConst prototype, const char *words, AccessorCall *call,
                      const void *data) {
    for (const char *word = words; word && *(word += strspn(word, " "));
         word += strcspn(word, " ")) {
        char name[32] = {0};
        size_t size = strcspn(word, "= ");
        memcpy(name, word, size < sizeof name ? size : sizeof name - 1);
        if (!accessor_define(ctx, prototype, name, call, data ? data : word, MEMBER_FLAGS))
            return false;
    }
    return true;
}

/* Stands in for a scripted member until its first use. */
static JSValue use_scripted(JSContext *ctx, const Accessor *member, JSValueConst self,
                            JSValueConst *value) {
    JSValue arguments[] = {JS_NewString(ctx, member->data), JS_AtomToString(ctx, member->name),
                           member->holder, self, value ? *value : JS_UNDEFINED};
    JSValue result = JS_IsException(arguments[0]) || JS_IsException(arguments[1])
                         ? JS_EXCEPTION
                         : builtin_call(ctx, "browser/dom/scripted", "useMember",
                                        (int)countof(arguments) - !value, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return result;
}

bool scripted_members_define(JSContext *ctx, JSValueConst prototype, const char *id,
                             const char *names) {
    return accessors_define(ctx, prototype, names, use_scripted, id);
}

const Interface *interface_for_node(NodeType type) {
    static const Interface *const by_type[] = {
        [NODE_TEXT] = &text_interface,       [NODE_INSTRUCTION] = &instruction_interface,
        [NODE_COMMENT] = &comment_interface, [NODE_DOCUMENT] = &html_document_interface,
        [NODE_DOCTYPE] = &doctype_interface, [NODE_FRAGMENT] = &fragment_interface,
    };
    return by_type[type];
}

bool node_interfaces_expose(JSContext *ctx, JSValueConst global) {
    // clang-format off
    static const Interface *const general[] = {
        &node_interface, &character_data_interface, &text_interface, &comment_interface,
        &instruction_interface, &doctype_interface, &fragment_interface, &shadow_root_interface,
        &document_interface, &html_document_interface, &element_interface, &html_element_interface,
        &svg_element_interface, &mathml_element_interface, &node_list_interface,
        &html_collection_interface, &mutation_observer_interface, &mutation_record_interface,
        &node_filter_interface, &tree_walker_interface, NULL};
    // clang-format on
    return interfaces_expose(ctx, global, general) && tag_interfaces_expose(ctx, global);
}
