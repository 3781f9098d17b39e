#include "browser/dom/style/rules.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/style/screen.h"
#include "engine/bind/values.h"

/* Rules past these are left out: each level of nesting may multiply a selector's size. */
enum {
    NESTING_LIMIT = 16,
    SELECTOR_SIZE_LIMIT = 1 << 16
};

#define ADOPTED "adoptedStyleSheets"

struct StyleCache {
    uint64_t version; /* of a root: the `sheets_version` that it holds for */
    Bytes text;       /* of a sheet */
    Bytes rules;      /* of Rule */
    Bytes sheets;     /* of DomNode * */
};

void style_cache_free(JSRuntime *rt, StyleCache *cache) {
    if (!cache) return;
    Rule *rules = (Rule *)cache->rules.data;
    for (size_t i = 0; i < cache->rules.size / sizeof *rules; i++) {
        selector_free(rt, rules[i].host);
        selector_free(rt, rules[i].subject);
    }
    bytes_free(&cache->text);
    bytes_free(&cache->rules);
    bytes_free(&cache->sheets);
    js_free_rt(rt, cache);
}

static StyleCache *cache_new(JSContext *ctx, DomNode *node) {
    node->styles = js_mallocz_rt(JS_GetRuntime(ctx), sizeof *node->styles);
    if (!node->styles) engine_halt_for_memory(engine_of(ctx));
    return node->styles;
}

static Selector *selector_from(JSContext *ctx, Span span) {
    Bytes text = {0};
    bytes_append(&text, span.at, span_size(span));
    Selector *selector = selector_try(ctx, span_size(span) ? bytes_text(&text) : "*");
    bytes_free(&text);
    return selector;
}

/* A rule whose selector gyre does not support, as one for a pseudo-element, is left out. */
static void add_rule(JSContext *ctx, StyleCache *cache, Span selector, Rule rule) {
    Span argument = {0};
    bool names_host = span_take(&selector, ":host");
    if (names_host && span_take(&selector, "(")) css_next_item(&selector, ")", &argument);
    if (names_host) rule.host = selector_from(ctx, argument);
    selector = span_trim(selector);
    if (names_host) span_take(&selector, ">");
    rule.is_slotted =
        span_take(&selector, "::slotted(") && css_next_item(&selector, ")", &argument);
    if (rule.is_slotted) selector = argument;
    if (span_size(selector)) rule.subject = selector_from(ctx, selector);

    bool is_valid = (rule.host || !names_host) && (rule.subject || !span_size(selector));
    rule.specificity = selector_specificity(rule.host) + selector_specificity(rule.subject);
    if (is_valid) bytes_append(&cache->rules, &rule, sizeof rule);
    if (is_valid && !cache->rules.failed) return;
    selector_free(JS_GetRuntime(ctx), rule.host);
    selector_free(JS_GetRuntime(ctx), rule.subject);
}

/* Spells out what each `&` of a nested rule stands for. */
static void append_nested(Bytes *list, Span head, Span outer) {
    for (Span item; css_next_item(&head, ",", &item);) {
        if (!memchr(item.at, '&', span_size(item)))
            bytes_printf(list, ":is(%.*s) ", (int)span_size(outer), outer.at);
        for (; item.at < item.end && list->size < SELECTOR_SIZE_LIMIT; item.at++)
            if (*item.at == '&')
                bytes_printf(list, ":is(%.*s)", (int)span_size(outer), outer.at);
            else
                bytes_append(list, item.at, 1);
        if (list->size >= SELECTOR_SIZE_LIMIT) break;
        bytes_append_text(list, ",");
    }
    if (list->size) bytes_truncate(list, list->size < SELECTOR_SIZE_LIMIT ? list->size - 1 : 0);
}

static bool applies(Span at_rule) {
    if (span_take(&at_rule, "@media")) return screen_matches(at_rule);
    if (span_take(&at_rule, "@supports")) return !span_take(&at_rule, "not");
    return span_take(&at_rule, "@layer");
}

/* Adds the rules of a block that stands under `selectors`, which are none at the top of a sheet. */
static void add_rules(JSContext *ctx, StyleCache *cache, Span selectors, Rule model, int nesting) {
    for (Span rest = selectors, item; css_next_item(&rest, ",", &item);)
        add_rule(ctx, cache, item, model);
    CssPart part;
    for (Span rest = model.block; nesting < NESTING_LIMIT && css_next_part(&rest, &part);) {
        if (!part.block.at) continue;
        Span head = part.head;
        Rule inner = {.is_layered = model.is_layered || span_take(&head, "@layer"),
                      .block = part.block};
        Bytes list = {0};
        if (*part.head.at == '@') {
            if (applies(part.head)) add_rules(ctx, cache, selectors, inner, nesting + 1);
        } else if (!span_size(selectors)) {
            add_rules(ctx, cache, part.head, inner, nesting + 1);
        } else {
            append_nested(&list, part.head, selectors);
            if (list.size) add_rules(ctx, cache, css_prepare(&list), inner, nesting + 1);
        }
        bytes_free(&list);
    }
}

Rules rules_of(JSContext *ctx, DomNode *sheet) {
    StyleCache *cache = sheet->styles;
    if (!cache && (cache = cache_new(ctx, sheet))) {
        if (JS_IsString(sheet->data))
            bytes_append_string(ctx, &cache->text, sheet->data);
        else
            node_append_text(ctx, sheet, &cache->text);
        Span all = css_prepare(&cache->text);
        span_take(&all, "\ufeff");
        add_rules(ctx, cache, (Span){0}, (Rule){.block = all}, 0);
        if (cache->text.failed || cache->rules.failed) engine_halt_for_memory(engine_of(ctx));
    }
    return cache ? (Rules){(Rule *)cache->rules.data, cache->rules.size / sizeof(Rule)}
                 : (Rules){0};
}

static bool is_in_force(JSContext *ctx, const DomNode *node) {
    if (node->tag != GUMBO_TAG_STYLE &&
        (node->tag != GUMBO_TAG_LINK || attribute_has(ctx, node, "disabled")))
        return false;
    Bytes media = {0};
    if (attribute_has(ctx, node, "media"))
        bytes_append_string(ctx, &media, attribute_named(ctx, node, "media"));
    bool matches = screen_matches(css_prepare(&media));
    bytes_free(&media);
    return matches;
}

static void find_sheets(JSContext *ctx, DomNode *root, Bytes *sheets) {
    descendants_for_each(node, root) {
        if (is_in_force(ctx, node)) bytes_append(sheets, &node, sizeof(DomNode *));
    }
    JSValue adopted = dictionary_get(ctx, root->views, ADOPTED);
    int64_t count = 0;
    if (JS_IsObject(adopted)) JS_GetLength(ctx, adopted, &count);
    for (uint32_t i = 0; i < count; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, adopted, i);
        DomNode *sheet = node_of(value);
        if (sheet && sheet->tag == GUMBO_TAG_STYLE) bytes_append(sheets, &sheet, sizeof(DomNode *));
        JS_FreeValue(ctx, value);
    }
    JS_FreeValue(ctx, adopted);
    if (sheets->failed) engine_halt_for_memory(engine_of(ctx));
}

NodeRun sheets_of(JSContext *ctx, DomNode *root) {
    uint64_t version = dom_of(ctx)->sheets_version;
    StyleCache *cache = !version ? NULL : root->styles ? root->styles : cache_new(ctx, root);
    if (!cache) return (NodeRun){0};
    if (cache->version != version) {
        cache->version = version;
        bytes_free(&cache->sheets);
        find_sheets(ctx, root, &cache->sheets);
    }
    return (NodeRun){(DomNode **)cache->sheets.data, cache->sheets.size / sizeof(DomNode *)};
}

void sheet_set_text(JSContext *ctx, DomNode *sheet, JSValue text) {
    style_cache_free(JS_GetRuntime(ctx), sheet->styles);
    sheet->styles = NULL;
    value_replace(ctx, &sheet->data, text);
    dom_note_change(ctx, sheet);
}

bool sheets_adopt(JSContext *ctx, DomNode *root, JSValueConst sheets) {
    dom_of(ctx)->sheets_version++;
    dom_note_change(ctx, root);
    if (!JS_IsObject(root->views)) root->views = JS_NewObjectProto(ctx, JS_NULL);
    return !JS_IsException(root->views) &&
           object_define_hidden(ctx, root->views, ADOPTED, JS_DupValue(ctx, sheets));
}
