#include "browser/dom/interfaces.h"

#include <string.h>

#include "browser/dom/collection.h"
#include "browser/dom/mutation.h"
#include "browser/dom/walker.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"

enum {
    NAME_LIMIT = 32
};

/* Moves `*word` to the next word of a list, and copies the name that it begins with. */
static bool read_name(const char **word, char name[NAME_LIMIT]) {
    if (!*word) return false;
    *word += strspn(*word, " ");
    size_t size = strcspn(*word, "=( ");
    memset(name, 0, NAME_LIMIT);
    memcpy(name, *word, size < NAME_LIMIT ? size : NAME_LIMIT - 1);
    return *name;
}

bool accessors_define(JSContext *ctx, JSValueConst prototype, const char *words,
                      AccessorCall *call) {
    for (char name[NAME_LIMIT]; read_name(&words, name); words += strcspn(words, " "))
        if (!accessor_define(ctx, prototype, name, call, words, MEMBER_FLAGS)) return false;
    return true;
}

/* Stands in for a scripted accessor until its first use. */
static JSValue use_scripted(JSContext *ctx, const Accessor *member, JSValueConst self,
                            JSValueConst *value) {
    JSValue arguments[] = {JS_NewString(ctx, member->data), JS_AtomToString(ctx, member->name),
                           member->holder, self, value ? *value : JS_UNDEFINED};
    JSValue result = JS_IsException(arguments[0]) || JS_IsException(arguments[1])
                         ? JS_EXCEPTION
                         : builtin_call(ctx, "browser/dom/scripted", "useAccessor",
                                        (int)countof(arguments) - !value, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return result;
}

/* The data of a scripted method: findMethod()'s three arguments, and then its result. */
enum {
    FOUND_METHOD = 3
};

static JSValue call_scripted(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int magic, JSValue *data) {
    JSValue *method = &data[FOUND_METHOD];
    if (!JS_IsObject(*method))
        *method = builtin_call(ctx, "browser/dom/scripted", "findMethod", FOUND_METHOD, data);
    return JS_IsException(*method) ? JS_EXCEPTION : JS_Call(ctx, *method, self, argc, argv);
}

static bool method_define(JSContext *ctx, JSValueConst prototype, const char *id,
                          const char *name) {
    JSValue data[] = {JS_NewAtomString(ctx, id), JS_NewAtomString(ctx, name), prototype,
                      JS_UNDEFINED};
    bool defined =
        !JS_IsException(data[0]) && !JS_IsException(data[1]) &&
        object_set(ctx, prototype, name,
                   JS_NewCFunctionData2(ctx, call_scripted, name, 0, 0, countof(data), data));
    JS_FreeValue(ctx, data[0]);
    JS_FreeValue(ctx, data[1]);
    return defined;
}

bool scripted_members_define(JSContext *ctx, JSValueConst prototype, const char *id,
                             const char *names) {
    bool defined = true;
    for (char name[NAME_LIMIT]; defined && read_name(&names, name); names += strcspn(names, " "))
        defined = names[strlen(name)] == '('
                      ? method_define(ctx, prototype, id, name)
                      : accessor_define(ctx, prototype, name, use_scripted, id, MEMBER_FLAGS);
    return defined;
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
