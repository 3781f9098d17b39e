/* What the scripted shapes of styles ask of the sheets and the cascade. */
#include "browser/dom/attributes.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/rendering.h"
#include "browser/dom/style/cascade.h"
#include "browser/dom/style/rules.h"
#include "browser/dom/style/screen.h"
#include "engine/bind/objects.h"

static JSValue span_to_string(JSContext *ctx, Span span) {
    return span.at ? JS_NewStringLen(ctx, span.at, span_size(span)) : JS_UNDEFINED;
}

/* Consumes both. */
static JSValue pair_new(JSContext *ctx, JSValue first, JSValue second) {
    JSValue pair = JS_NewArray(ctx);
    array_put(ctx, &pair, 0, first);
    array_put(ctx, &pair, 1, second);
    return pair;
}

enum {
    PARTS,
    ITEMS,
    WORDS,
    MEDIA
};

static JSValue read_text(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    Bytes text = {0};
    if (!bytes_append_value(ctx, &text, JS_DupValue(ctx, argv[0]))) return JS_EXCEPTION;
    Span rest = css_prepare(&text), item;
    JSValue result = how == MEDIA ? JS_NewBool(ctx, screen_matches(rest)) : JS_NewArray(ctx);
    uint32_t count = 0;
    for (CssPart part; how == PARTS && css_next_part(&rest, &part);)
        array_put(ctx, &result, count++,
                  pair_new(ctx, span_to_string(ctx, part.head), span_to_string(ctx, part.block)));
    while ((how == ITEMS || how == WORDS) &&
           css_next_item(&rest, how == ITEMS ? "," : HTML_SPACES, &item))
        array_put(ctx, &result, count++, span_to_string(ctx, item));
    bytes_free(&text);
    return result;
}

static JSValue find_declared(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *names[3] = {JS_ToCString(ctx, argv[1])};
    if (JS_IsString(argv[2])) names[1] = JS_ToCString(ctx, argv[2]);
    DomNode *element = names[0] ? element_unwrap(ctx, argv[0]) : NULL;
    Bytes value = {0};
    const char *name =
        element && element->flags & NODE_IN_PAGE ? cascade_find(ctx, element, names, &value) : NULL;
    JSValue found = name ? pair_new(ctx, JS_NewString(ctx, name), bytes_to_string(ctx, &value))
                         : done_if(element);
    JS_FreeCString(ctx, names[0]);
    JS_FreeCString(ctx, names[1]);
    return found;
}

static bool set_style(JSContext *ctx, DomNode *element, JSValueConst text) {
    bool is_new = !attribute_has(ctx, element, "style");
    if (!attribute_store_named(ctx, element, "style", JS_ToString(ctx, text))) return false;
    if (is_new) element->flags |= NODE_STYLE_IS_LATE;
    reactions_run(ctx);
    return true;
}

enum {
    GET_STYLE,
    SET_STYLE,
    DEFAULT_DISPLAY,
    SET_SHEET
};

static JSValue use_element(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int how) {
    DomNode *element = element_unwrap(ctx, argv[0]);
    if (!element) return JS_EXCEPTION;
    if (how == GET_STYLE) return text_argument(ctx, attribute_named(ctx, element, "style"));
    if (how == SET_STYLE) return done_if(set_style(ctx, element, argv[1]));
    if (how == DEFAULT_DISPLAY) return JS_NewString(ctx, element_default_display(ctx, element));
    if (element_is_one_of(element, "link style") && JS_IsString(argv[1]))
        sheet_set_text(ctx, element, JS_DupValue(ctx, argv[1]));
    return JS_UNDEFINED;
}

static JSValue adopt(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *root = node_argument(ctx, argv[0]);
    if (!root) return JS_EXCEPTION;
    JSValue sheets = JS_NewArray(ctx);
    for (int i = 1; i < argc; i++)
        array_put(ctx, &sheets, (uint32_t)i - 1, JS_DupValue(ctx, argv[i]));
    bool adopted = !JS_IsException(sheets) && sheets_adopt(ctx, root, sheets);
    JS_FreeValue(ctx, sheets);
    return done_if(adopted);
}

static const JSCFunctionListEntry members[] = {
    JS_PROP_INT32_DEF("SCREEN_WIDTH", SCREEN_WIDTH, 0),
    JS_PROP_INT32_DEF("SCREEN_HEIGHT", SCREEN_HEIGHT, 0),
    JS_CFUNC_MAGIC_DEF("partsOf", 1, read_text, PARTS),
    JS_CFUNC_MAGIC_DEF("itemsOf", 1, read_text, ITEMS),
    JS_CFUNC_MAGIC_DEF("wordsOf", 1, read_text, WORDS),
    JS_CFUNC_MAGIC_DEF("mediaMatches", 1, read_text, MEDIA),
    JS_CFUNC_MAGIC_DEF("styleText", 1, use_element, GET_STYLE),
    JS_CFUNC_MAGIC_DEF("setStyleText", 2, use_element, SET_STYLE),
    JS_CFUNC_MAGIC_DEF("defaultDisplay", 1, use_element, DEFAULT_DISPLAY),
    JS_CFUNC_MAGIC_DEF("setSheetText", 2, use_element, SET_SHEET),
    JS_CFUNC_DEF("findDeclared", 3, find_declared),
    JS_CFUNC_DEF("adoptSheets", 1, adopt),
};

JSValue style_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
