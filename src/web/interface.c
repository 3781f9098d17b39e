#include "web/interface.h"

#include "agent/agent.h"
#include "engine/bind/accessors.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

typedef struct Entry {
    const Interface *interface;
    JSValue constructor, prototype; /* undefined until they are made */
} Entry;

/* The functions of an interface carry its entry's index as their magic number. */
typedef struct Registry {
    Bytes entries;
    Table numbers; /* an interface's address to its index plus one */
} Registry;

static void registry_close(JSContext *ctx, void *state) {
    Registry *registry = state;
    Entry *entries = (Entry *)registry->entries.data;
    for (size_t i = 0; i < registry->entries.size / sizeof *entries; i++) {
        JS_FreeValue(ctx, entries[i].constructor);
        JS_FreeValue(ctx, entries[i].prototype);
    }
    bytes_free(&registry->entries);
    table_free(&registry->numbers);
}

static const StateType registry_state = {sizeof(Registry), NULL, registry_close};

/* Valid until another interface is registered. */
static Entry *entry_at(JSContext *ctx, int index) {
    Registry *registry = engine_state(ctx, &registry_state);
    return (Entry *)registry->entries.data + index;
}

/* Negative on failure. */
static int index_of(JSContext *ctx, const Interface *interface) {
    Registry *registry = engine_state(ctx, &registry_state);
    if (!registry) return -1;
    uintptr_t number = (uintptr_t)table_get(&registry->numbers, (uintptr_t)interface);
    if (number) return (int)number - 1;

    Entry entry = {interface, JS_UNDEFINED, JS_UNDEFINED};
    bytes_append(&registry->entries, &entry, sizeof entry);
    number = registry->entries.size / sizeof entry;
    if (!registry->entries.failed &&
        table_put(&registry->numbers, (uintptr_t)interface, (void *)number))
        return (int)number - 1;
    JS_ThrowOutOfMemory(ctx);
    return -1;
}

const WebRules *web_rules(JSContext *ctx) {
    return agent_of(ctx)->host->web;
}

static JSValue throw_coded_error(JSContext *ctx, const char *maker, int argc, JSValueConst *argv) {
    JSValue error = builtin_call(ctx, "agent/errors", maker, argc, argv);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

static JSValue construct(JSContext *ctx, JSValueConst new_target, int argc, JSValueConst *argv,
                         int index) {
    const Interface *interface = entry_at(ctx, index)->interface;
    if (!interface->construct)
        return web_rules(ctx)->has_error_codes
                   ? throw_coded_error(ctx, "illegalConstructor", 0, NULL)
                   : JS_ThrowTypeError(ctx, "Illegal constructor");
    if (!require_arguments(ctx, interface->name, argc, interface->length)) return JS_EXCEPTION;

    JSValue prototype = JS_GetPropertyStr(ctx, new_target, "prototype");
    if (JS_IsException(prototype)) return prototype;
    JSValueConst usable = JS_IsObject(prototype) ? prototype : entry_at(ctx, index)->prototype;
    JSValue object = interface->construct(ctx, interface, usable, argc, argv);
    JS_FreeValue(ctx, prototype);
    return object;
}

bool members_define(JSContext *ctx, JSValueConst object, Members members) {
    return JS_SetPropertyFunctionList(ctx, object, members.entries, (int)members.count) == 0;
}

static bool tag_define(JSContext *ctx, JSValueConst prototype, const char *name) {
    JSAtom atom = JS_GetWellKnownSymbol(ctx, "toStringTag");
    JSValue tag = atom == JS_ATOM_NULL ? JS_EXCEPTION : JS_NewAtomString(ctx, name);
    bool defined = !JS_IsException(tag) &&
                   JS_DefinePropertyValue(ctx, prototype, atom, tag, JS_PROP_CONFIGURABLE) >= 0;
    JS_FreeAtom(ctx, atom);
    return defined;
}

static const Entry *entry_of(JSContext *ctx, const Interface *interface);

static bool entry_fill(JSContext *ctx, const Entry *entry) {
    const Interface *interface = entry->interface;
    JSValueConst constructor = entry->constructor, prototype = entry->prototype;
    if (JS_IsException(constructor) || JS_IsException(prototype)) return false;
    if (interface->parent) {
        const Entry *parent = entry_of(ctx, interface->parent);
        if (!parent || JS_SetPrototype(ctx, constructor, parent->constructor) < 0 ||
            JS_SetPrototype(ctx, prototype, parent->prototype) < 0)
            return false;
    }
    return JS_SetConstructor(ctx, constructor, prototype) >= 0 &&
           tag_define(ctx, prototype, interface->name) &&
           members_define(ctx, prototype, interface->members) &&
           members_define(ctx, prototype, interface->constants) &&
           members_define(ctx, constructor, interface->constants) &&
           members_define(ctx, constructor, interface->statics) &&
           (!interface->complete || interface->complete(ctx, interface, prototype));
}

/* With its objects made; NULL on failure. */
static const Entry *entry_of(JSContext *ctx, const Interface *interface) {
    int index = index_of(ctx, interface);
    if (index < 0) return NULL;
    if (JS_IsUndefined(entry_at(ctx, index)->prototype)) {
        Entry entry = {interface, .prototype = JS_NewObject(ctx)};
        entry.constructor = JS_NewCFunctionMagic(ctx, construct, interface->name, interface->length,
                                                 JS_CFUNC_constructor_magic, index);
        if (!entry_fill(ctx, &entry)) {
            JS_FreeValue(ctx, entry.constructor);
            JS_FreeValue(ctx, entry.prototype);
            return NULL;
        }
        *entry_at(ctx, index) = entry;
    }
    return entry_at(ctx, index);
}

JSValue interface_constructor(JSContext *ctx, const Interface *interface) {
    const Entry *entry = entry_of(ctx, interface);
    return entry ? JS_DupValue(ctx, entry->constructor) : JS_EXCEPTION;
}

JSValueConst interface_prototype(JSContext *ctx, const Interface *interface) {
    const Entry *entry = entry_of(ctx, interface);
    return entry ? entry->prototype : JS_EXCEPTION;
}

bool interface_inherits(const Interface *interface, const Interface *ancestor) {
    while (interface && interface != ancestor)
        interface = interface->parent;
    return interface != NULL;
}

static JSValue settle_exposed(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                              JSValueConst *given) {
    JSValue value = given ? JS_DupValue(ctx, *given) : interface_constructor(ctx, accessor->data);
    return accessor_settle(ctx, accessor, value);
}

bool interfaces_expose(JSContext *ctx, JSValueConst object, const Interface *const *interfaces) {
    for (; *interfaces; interfaces++)
        if (!accessor_define(ctx, object, (*interfaces)->name, settle_exposed, *interfaces,
                             JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE))
            return false;
    return true;
}

JSValue dictionary_get(JSContext *ctx, JSValueConst dictionary, const char *name) {
    return JS_IsObject(dictionary) ? JS_GetPropertyStr(ctx, dictionary, name) : JS_UNDEFINED;
}

int dictionary_get_flag(JSContext *ctx, JSValueConst dictionary, const char *name) {
    JSValue value = dictionary_get(ctx, dictionary, name);
    int flag = JS_ToBool(ctx, value);
    JS_FreeValue(ctx, value);
    return flag;
}

JSAtom atom_from_string(JSContext *ctx, JSValueConst value) {
    JSValue string = JS_ToString(ctx, value);
    JSAtom atom = JS_IsException(string) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, string);
    JS_FreeValue(ctx, string);
    return atom;
}

JSValue sequence_from(JSContext *ctx, JSValueConst iterable, uint32_t *length) {
    JSValue array = builtin_call(ctx, "web/interface_support", "toSequence", 1, &iterable);
    if (JS_IsException(array)) return array;
    JS_ToUint32(ctx, length, JS_GetPropertyStr(ctx, array, "length"));
    return array;
}

JSValue throw_illegal_invocation(JSContext *ctx, const Interface *interface) {
    if (!web_rules(ctx)->has_error_codes) return JS_ThrowTypeError(ctx, "Illegal invocation");
    JSValue name = JS_NewString(ctx, interface->name);
    if (!JS_IsException(name)) throw_coded_error(ctx, "invalidThis", 1, &name);
    JS_FreeValue(ctx, name);
    return JS_EXCEPTION;
}

JSValue throw_wrong_type(JSContext *ctx, const char *name, const char *type, JSValueConst value) {
    if (!web_rules(ctx)->has_error_codes)
        return JS_ThrowTypeError(ctx, "'%s' is not of type '%s'.", name, type);
    JSValue arguments[] = {JS_NewString(ctx, name), JS_NewString(ctx, type), value};
    if (!JS_HasException(ctx)) throw_coded_error(ctx, "invalidArgType", 3, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return JS_EXCEPTION;
}

bool require_arguments(JSContext *ctx, const char *function, int argc, int required) {
    if (argc >= required) return true;
    if (web_rules(ctx)->has_error_codes) {
        JSValue name = JS_NewString(ctx, function);
        if (!JS_IsException(name))
            builtin_call(ctx, "web/interface_support", "throwMissingArguments", 1, &name);
        JS_FreeValue(ctx, name);
    } else {
        JS_ThrowTypeError(ctx,
                          "Failed to execute '%s': %d argument%s required, but only %d present.",
                          function, required, required == 1 ? "" : "s", argc);
    }
    return false;
}

bool interface_make_inspectable(JSContext *ctx, const Interface *interface,
                                JSValueConst prototype) {
    return !web_rules(ctx)->shows_interfaces ||
           !JS_IsException(
               builtin_call(ctx, "web/interface_support", "addInspector", 1, &prototype));
}
