#include "browser/dom/reflect.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agent/agent.h"
#include "base/text.h"
#include "browser/dom/attributes.h"
#include "browser/dom/interfaces.h"

enum {
    NAME_LIMIT = 32
};

/* An element, and the attribute of it that a property stands for. */
typedef struct Reflection {
    DomNode *element;
    char name[NAME_LIMIT];
    const char *detail; /* what follows the property's name and `=` */
} Reflection;

static bool reflection_find(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                            Reflection *found) {
    static const char *const renamed[][2] = {
        {"acceptCharset", "accept-charset"},
        {"className", "class"},
        {"htmlFor", "for"},
        {"httpEquiv", "http-equiv"},
    };
    const char *word = accessor->data;
    int size = (int)strcspn(word, "= ");
    found->element = element_unwrap(ctx, self);
    found->detail = word + size + (word[size] == '=');

    /* `ariaLabel` is `aria-label`, and `defaultValue` is `value`. */
    bool is_aria = starts_with(word, "aria");
    bool is_default = size > (int)strlen("default") && starts_with(word, "default");
    int skipped = is_aria ? (int)strlen("aria") : is_default ? (int)strlen("default") : 0;
    snprintf(found->name, NAME_LIMIT, "%s%.*s", is_aria ? "aria-" : "", size - skipped,
             word + skipped);
    for (size_t i = 0; i < countof(renamed); i++)
        if (strcmp(found->name, renamed[i][0]) == 0)
            snprintf(found->name, NAME_LIMIT, "%s", renamed[i][1]);
    bytes_to_lower_case(&(Bytes){found->name, strlen(found->name)});
    return found->element != NULL;
}

/* Consumes `value`. */
static JSValue store(JSContext *ctx, const Reflection *reflection, JSValue value) {
    return done_if(attribute_set_named(ctx, reflection->element, reflection->name, value));
}

static JSValueConst stored(JSContext *ctx, const Reflection *reflection) {
    return attribute_named(ctx, reflection->element, reflection->name);
}

static JSValue use_text(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                        JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    return value ? store(ctx, &it, JS_ToString(ctx, *value)) : text_argument(ctx, stored(ctx, &it));
}

static JSValue use_optional(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                            JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    if (!value) return JS_DupValue(ctx, stored(ctx, &it));
    return store(ctx, &it, is_nullish(*value) ? JS_NULL : JS_ToString(ctx, *value));
}

static JSValue use_flag(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                        JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    if (!value) return JS_NewBool(ctx, !JS_IsNull(stored(ctx, &it)));
    return store(ctx, &it, JS_ToBool(ctx, *value) ? JS_NewString(ctx, "") : JS_NULL);
}

static JSValue use_url(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                       JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    if (value) return store(ctx, &it, JS_ToString(ctx, *value));
    /* A form that names no address is sent to the page's, whatever <base> says. */
    if (strstr(it.name, "action") && !JS_ToBool(ctx, stored(ctx, &it)))
        return JS_NewString(ctx, dom_of(ctx)->hooks->url(agent_of(ctx)));
    if (JS_IsNull(stored(ctx, &it))) return JS_NewString(ctx, "");
    JSValue reference = text_argument(ctx, stored(ctx, &it));
    JSValue url = dom_of(ctx)->hooks->resolve_url(ctx, reference);
    if (JS_IsUndefined(url)) return reference;
    JS_FreeValue(ctx, reference);
    return url;
}

int attribute_integer(JSContext *ctx, const DomNode *element, const char *name, int fallback) {
    JSValueConst value = attribute_named(ctx, element, name);
    const char *text = JS_IsNull(value) ? NULL : JS_ToCString(ctx, value);
    char *end = NULL;
    long long number = text ? strtoll(text, &end, 10) : 0;
    bool is_valid = end != text && number >= INT32_MIN && number <= INT32_MAX;
    JS_FreeCString(ctx, text);
    return is_valid ? (int)number : fallback;
}

static JSValue use_integer(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                           JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    int32_t number = (int32_t)strtol(it.detail, NULL, 10);
    if (!value) return JS_NewInt32(ctx, attribute_integer(ctx, it.element, it.name, number));
    if (JS_ToInt32(ctx, &number, *value)) return JS_EXCEPTION;
    return store(ctx, &it, JS_ToString(ctx, JS_NewInt32(ctx, number)));
}

static JSValue use_keyword(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                           JSValueConst *value) {
    Reflection it;
    if (!reflection_find(ctx, accessor, self, &it)) return JS_EXCEPTION;
    if (value) return store(ctx, &it, JS_ToString(ctx, *value));
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, stored(ctx, &it)), *chosen = it.detail;
    if (!text) return JS_EXCEPTION;
    for (const char *at = it.detail - 1; *at == '=' || *at == '|'; at += 1 + strcspn(at + 1, "| "))
        if (strcspn(at + 1, "| ") == size && strncasecmp(at + 1, text, size) == 0) chosen = at + 1;
    JS_FreeCString(ctx, text);
    return JS_NewStringLen(ctx, chosen, strcspn(chosen, "| "));
}

bool reflected_define(JSContext *ctx, JSValueConst prototype, const Reflected *reflected) {
    return accessors_define(ctx, prototype, reflected->texts, use_text) &&
           accessors_define(ctx, prototype, reflected->optional, use_optional) &&
           accessors_define(ctx, prototype, reflected->flags, use_flag) &&
           accessors_define(ctx, prototype, reflected->urls, use_url) &&
           accessors_define(ctx, prototype, reflected->integers, use_integer) &&
           accessors_define(ctx, prototype, reflected->keywords, use_keyword);
}
