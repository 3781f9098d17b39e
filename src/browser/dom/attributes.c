#include "browser/dom/attributes.h"

#include <string.h>
#include <strings.h>

#include "browser/dom/base_url.h"
#include "browser/dom/controls.h"
#include "browser/dom/details.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/handlers.h"
#include "browser/dom/ids.h"
#include "browser/dom/mutation.h"
#include "browser/dom/reactions.h"
#include "browser/dom/shadow.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

static Attribute *attribute_find(const DomNode *element, JSAtom name) {
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (element->attributes[i].name == name) return &element->attributes[i];
    return NULL;
}

JSValueConst attribute_get(const DomNode *element, JSAtom name) {
    Attribute *attribute = attribute_find(element, name);
    return attribute ? attribute->value : JS_NULL;
}

JSValueConst attribute_named(JSContext *ctx, const DomNode *element, const char *name) {
    if (!element->attribute_count) return JS_NULL;
    JSAtom atom = JS_NewAtom(ctx, name);
    JSValueConst value = attribute_get(element, atom);
    JS_FreeAtom(ctx, atom);
    return value;
}

bool attribute_has(JSContext *ctx, const DomNode *element, const char *name) {
    return !JS_IsNull(attribute_named(ctx, element, name));
}

bool attribute_is(JSContext *ctx, const DomNode *element, const char *name, const char *value) {
    JSValueConst actual = attribute_named(ctx, element, name);
    const char *text = JS_IsNull(actual) ? NULL : JS_ToCString(ctx, actual);
    bool equal = text && strcasecmp(text, value) == 0;
    JS_FreeCString(ctx, text);
    return equal;
}

static bool id_changed(JSContext *ctx, DomNode *element, JSValueConst value) {
    bool in_page = element->flags & NODE_IN_PAGE;
    if (in_page) ids_remove(ctx, element);
    JS_FreeAtom(ctx, element->id);
    element->id = JS_ToBool(ctx, value) ? JS_ValueToAtom(ctx, value) : JS_ATOM_NULL;
    return !in_page || ids_add(ctx, element);
}

static bool handler_changed(JSContext *ctx, DomNode *element, const char *name,
                            JSValueConst value) {
    EventTarget *target = handler_holder(ctx, element, name);
    if (!target) return true;
    JSAtom type = JS_NewAtom(ctx, name + strlen("on"));
    bool set = type != JS_ATOM_NULL && handler_set(ctx, target, type, value);
    JS_FreeAtom(ctx, type);
    return set;
}

static bool input_attribute_changed(JSContext *ctx, DomNode *input, const char *name) {
    if (strcmp(name, "form") == 0) dom_of(ctx)->has_form_attribute = true;
    if (words_include("form name type", name)) radio_note_move(ctx, input);
    return strcmp(name, "type") != 0 || input_type_changed(ctx, input);
}

/* What an attribute means to one kind of element. */
static bool own_attribute_changed(JSContext *ctx, DomNode *element, const char *name,
                                  JSValueConst old_value, JSValueConst value) {
    Dom *dom = dom_of(ctx);
    switch (element->tag) {
    case GUMBO_TAG_INPUT:
    case GUMBO_TAG_OPTION:
        if (strcmp(name, element->tag == GUMBO_TAG_INPUT ? "checked" : "selected") == 0 &&
            !(element->flags & NODE_CHECKED_BY_HAND))
            control_apply_checked(ctx, element, !JS_IsNull(value));
        return element->tag == GUMBO_TAG_OPTION || input_attribute_changed(ctx, element, name);
    case GUMBO_TAG_SCRIPT:
        return strcmp(name, "src") != 0 || dom->hooks->script_changed(ctx, element);
    case GUMBO_TAG_IMG:
        return strcmp(name, "src") != 0 || dom->hooks->asset_changed(ctx, element);
    case GUMBO_TAG_BASE:
        return strcmp(name, "href") != 0 || !(element->flags & NODE_IN_PAGE) ||
               base_url_update(ctx);
    case GUMBO_TAG_DETAILS:
        return strcmp(name, "open") != 0 || JS_IsNull(value) == JS_IsNull(old_value) ||
               details_open_changed(ctx, element);
    case GUMBO_TAG_LINK:
    case GUMBO_TAG_STYLE:
        dom->sheets_version++;
        return true;
    default:
        return !(element->flags & NODE_SLOT) || strcmp(name, "name") != 0 ||
               slots_note_name(ctx, element, old_value, true);
    }
}

static bool attribute_changed(JSContext *ctx, DomNode *element, JSAtom atom, JSValueConst old_value,
                              JSValueConst value) {
    const char *name = JS_AtomToCString(ctx, atom);
    if (!name) return false;
    bool done = true;
    if (strcmp(name, "id") == 0)
        done = id_changed(ctx, element, value);
    else if (strncmp(name, "on", 2) == 0)
        done = handler_changed(ctx, element, name, value);
    else if (strcmp(name, "slot") == 0)
        done = slots_note_name(ctx, element, old_value, false);
    else if (strcmp(name, "autofocus") == 0)
        dom_of(ctx)->has_autofocus = true;
    else
        done = own_attribute_changed(ctx, element, name, old_value, value);
    JS_FreeCString(ctx, name);
    return done;
}

static Attribute *attribute_add(JSContext *ctx, DomNode *element, JSAtom name) {
    size_t size = (element->attribute_count + 1) * sizeof(Attribute);
    Attribute *attributes = js_realloc(ctx, element->attributes, size);
    if (!attributes) return NULL;
    element->attributes = attributes;
    Attribute *added = &attributes[element->attribute_count++];
    if (element->flags & NODE_STYLE_IS_LATE && added > attributes) {
        *added = added[-1];
        added--;
    }
    *added = (Attribute){JS_DupAtom(ctx, name), JS_NULL};
    return added;
}

static void attribute_delete(JSContext *ctx, DomNode *element, Attribute *attribute) {
    Attribute *end = element->attributes + --element->attribute_count;
    JS_FreeAtom(ctx, attribute->name);
    memmove(attribute, attribute + 1, (size_t)(end - attribute) * sizeof *attribute);
}

bool attribute_store(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst value) {
    Attribute *attribute = attribute_find(element, name);
    if (!attribute && JS_IsNull(value)) return true;
    if (!mutation_note_attribute(ctx, element, name, attribute ? attribute->value : JS_NULL))
        return false;
    if (!attribute) attribute = attribute_add(ctx, element, name);
    if (!attribute) return false;

    JSValue old_value = attribute->value;
    attribute->value = JS_DupValue(ctx, value);
    if (JS_IsNull(value)) attribute_delete(ctx, element, attribute);
    dom_note_change(ctx, element);
    bool done = attribute_changed(ctx, element, name, old_value, value) &&
                reactions_note_attribute(ctx, element, name, old_value, value);
    JS_FreeValue(ctx, old_value);
    return done;
}

bool attribute_store_named(JSContext *ctx, DomNode *element, const char *name, JSValue value) {
    JSAtom atom = JS_IsException(value) ? JS_ATOM_NULL : JS_NewAtom(ctx, name);
    bool set = atom != JS_ATOM_NULL && attribute_store(ctx, element, atom, value);
    JS_FreeAtom(ctx, atom);
    JS_FreeValue(ctx, value);
    return set;
}

bool attribute_set(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst value) {
    bool stored = attribute_store(ctx, element, name, value);
    if (stored) reactions_run(ctx);
    return stored;
}

bool attribute_set_named(JSContext *ctx, DomNode *element, const char *name, JSValue value) {
    bool stored = attribute_store_named(ctx, element, name, value);
    if (stored) reactions_run(ctx);
    return stored;
}

void attributes_free(JSRuntime *rt, DomNode *element) {
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        JS_FreeAtomRT(rt, element->attributes[i].name);
        JS_FreeValueRT(rt, element->attributes[i].value);
    }
    js_free_rt(rt, element->attributes);
}
