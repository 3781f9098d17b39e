/* The HTTP parser of parser.h, as an object for scripts. */
#include <string.h>

#include "engine/bind/keys.h"
#include "engine/bind/objects.h"
#include "web/http/parser.h"

static SharedClassId class_id;

static JSValue next_event(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    uint64_t start;
    size_t size;
    if (!parser || JS_ToIndex(ctx, &start, argv[1])) return JS_EXCEPTION;
    const char *input = (const char *)typed_array_bytes(ctx, argv[0], &size);
    if (!input) return JS_EXCEPTION;
    if (start > size) return JS_ThrowRangeError(ctx, "the position is past the input");
    return JS_NewInt32(ctx, parser_next(parser, input, start, size));
}

static JSValue finish(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    return parser ? JS_NewInt32(ctx, parser_finish(parser)) : JS_EXCEPTION;
}

/* The line at `*offset`, which moves past it. */
static JSValue read_line(JSContext *ctx, const Bytes *lines, size_t *offset) {
    const char *line = bytes_text(lines) + *offset;
    const char *end = memchr(line, '\n', lines->size - *offset);
    size_t size = end ? (size_t)(end - line) : lines->size - *offset;
    *offset += size + (end != NULL);
    return JS_NewStringLen(ctx, line, size);
}

/* An array of up to `limit` lines, from `offset` on. All lines are then forgotten. */
static JSValue take_lines_from(JSContext *ctx, Parser *parser, size_t offset, uint32_t limit) {
    const Bytes *lines = &parser->lines;
    if (lines->failed) return JS_ThrowOutOfMemory(ctx);
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; i < limit && offset < lines->size; i++)
        array_put(ctx, &array, i, read_line(ctx, lines, &offset));
    parser_clear_lines(parser);
    return array;
}

static JSValue take_lines(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    return parser ? take_lines_from(ctx, parser, 0, UINT32_MAX) : JS_EXCEPTION;
}

enum {
    KEY_MAJOR,
    KEY_MINOR,
    KEY_VERSION,
    KEY_UPGRADE,
    KEY_RAW_HEADERS,
    KEY_METHOD,
    KEY_URL,
    KEY_STATUS_CODE,
    KEY_STATUS_MESSAGE
};
static const char *const names[] = {
    [KEY_MAJOR] = "httpVersionMajor",
    [KEY_MINOR] = "httpVersionMinor",
    [KEY_VERSION] = "httpVersion",
    [KEY_UPGRADE] = "upgrade",
    [KEY_RAW_HEADERS] = "rawHeaders",
    [KEY_METHOD] = "method",
    [KEY_URL] = "url",
    [KEY_STATUS_CODE] = "statusCode",
    [KEY_STATUS_MESSAGE] = "statusMessage",
};
static const KeyList key_list = KEY_LIST(names);

/* Takes (message, headerLimit). */
static JSValue take_head(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    const JSAtom *keys = parser ? keys_of(ctx, &key_list) : NULL;
    int32_t limit;
    if (!keys || JS_ToInt32(ctx, &limit, argv[1])) return JS_EXCEPTION;
    const llhttp_t *http = &parser->http;
    bool is_request = http->type == HTTP_REQUEST;
    char version[] = {(char)('0' + http->http_major), '.', (char)('0' + http->http_minor)};
    size_t offset = 0;
    JSValue text = read_line(ctx, &parser->lines, &offset);
    JSValue headers =
        take_lines_from(ctx, parser, offset, limit > 0 ? 2 * (uint32_t)limit : UINT32_MAX);
    Assignment fields[] = {
        {keys[KEY_MAJOR], JS_NewInt32(ctx, http->http_major)},
        {keys[KEY_MINOR], JS_NewInt32(ctx, http->http_minor)},
        {keys[KEY_VERSION], JS_NewStringLen(ctx, version, sizeof version)},
        {keys[KEY_UPGRADE], JS_NewBool(ctx, http->upgrade)},
        {keys[KEY_RAW_HEADERS], headers},
        {keys[is_request ? KEY_URL : KEY_STATUS_MESSAGE], text},
        {keys[is_request ? KEY_METHOD : KEY_STATUS_CODE],
         is_request ? JS_NewString(ctx, parser_method(parser))
                    : JS_NewInt32(ctx, http->status_code)},
    };
    if (!keys_assign(ctx, argv[0], fields, countof(fields))) return JS_EXCEPTION;
    return JS_NewBool(ctx, llhttp_should_keep_alive(http));
}

static JSValue skip_body(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    if (!parser) return JS_EXCEPTION;
    parser->http.flags |= F_SKIPBODY;
    parser->http.upgrade = JS_ToBool(ctx, argv[0]);
    return JS_UNDEFINED;
}

static JSValue limit_headers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    int32_t limit;
    if (!parser || JS_ToInt32(ctx, &limit, argv[0])) return JS_EXCEPTION;
    parser->header_limit = limit > 0 ? (uint32_t)limit : 0;
    return JS_UNDEFINED;
}

typedef enum Fact {
    FACT_POSITION,
    FACT_BODY_START,
    FACT_BODY_END,
    FACT_IN_MESSAGE,
    FACT_METHOD,
    FACT_STATUS,
    FACT_MAJOR,
    FACT_MINOR,
    FACT_ANNOUNCES_BODY,
    FACT_UPGRADE,
    FACT_KEEP_ALIVE,
    FACT_ERROR_CODE,
    FACT_ERROR_REASON
} Fact;

static JSValue get_fact(JSContext *ctx, JSValueConst self, int fact) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    if (!parser) return JS_EXCEPTION;
    const llhttp_t *http = &parser->http;
    switch ((Fact)fact) {
    case FACT_POSITION:
        return JS_NewInt64(ctx, (int64_t)parser->position);
    case FACT_BODY_START:
        return JS_NewInt64(ctx, (int64_t)parser->body_start);
    case FACT_BODY_END:
        return JS_NewInt64(ctx, (int64_t)(parser->body_start + parser->body_size));
    case FACT_IN_MESSAGE:
        return JS_NewBool(ctx, parser->in_message);
    case FACT_METHOD:
        return JS_NewString(ctx, parser_method(parser));
    case FACT_STATUS:
        return JS_NewInt32(ctx, http->status_code);
    case FACT_MAJOR:
        return JS_NewInt32(ctx, http->http_major);
    case FACT_MINOR:
        return JS_NewInt32(ctx, http->http_minor);
    case FACT_ANNOUNCES_BODY:
        return JS_NewBool(ctx, parser->has_encoding || http->flags & F_CONTENT_LENGTH);
    case FACT_UPGRADE:
        return JS_NewBool(ctx, http->upgrade);
    case FACT_KEEP_ALIVE:
        return JS_NewBool(ctx, llhttp_should_keep_alive(http));
    case FACT_ERROR_CODE:
        if (parser->fault_code) return JS_NewString(ctx, parser->fault_code);
        return JS_NewString(ctx, llhttp_errno_name(llhttp_get_errno(http)));
    case FACT_ERROR_REASON:
        if (parser->fault_reason) return JS_NewString(ctx, parser->fault_reason);
        return JS_NewString(ctx, http->reason ? http->reason : "");
    }
    return JS_UNDEFINED;
}

static JSValue create_parser(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int type) {
    uint64_t head_limit;
    if (JS_ToIndex(ctx, &head_limit, argv[0])) return JS_EXCEPTION;
    Parser *parser = js_mallocz(ctx, sizeof *parser);
    if (!parser) return JS_EXCEPTION;
    JSValue object = JS_NewObjectClass(ctx, (int)class_id);
    if (JS_IsException(object)) {
        js_free(ctx, parser);
        return object;
    }
    parser_init(parser, (llhttp_type_t)type, head_limit, JS_ToBool(ctx, argv[1]));
    parser->allows_controls = !parser->is_lenient && JS_ToBool(ctx, argv[2]);
    JS_SetOpaque(object, parser);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    Parser *parser = JS_GetOpaque(object, class_id);
    parser_free(parser);
    js_free_rt(rt, parser);
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_DEF("next", 2, next_event),
    JS_CFUNC_DEF("finish", 0, finish),
    JS_CFUNC_DEF("takeHead", 2, take_head),
    JS_CFUNC_DEF("takeLines", 0, take_lines),
    JS_CFUNC_DEF("skipBody", 1, skip_body),
    JS_CFUNC_DEF("limitHeaders", 1, limit_headers),
    JS_CGETSET_MAGIC_DEF("position", get_fact, NULL, FACT_POSITION),
    JS_CGETSET_MAGIC_DEF("bodyStart", get_fact, NULL, FACT_BODY_START),
    JS_CGETSET_MAGIC_DEF("bodyEnd", get_fact, NULL, FACT_BODY_END),
    JS_CGETSET_MAGIC_DEF("inMessage", get_fact, NULL, FACT_IN_MESSAGE),
    JS_CGETSET_MAGIC_DEF("method", get_fact, NULL, FACT_METHOD),
    JS_CGETSET_MAGIC_DEF("statusCode", get_fact, NULL, FACT_STATUS),
    JS_CGETSET_MAGIC_DEF("major", get_fact, NULL, FACT_MAJOR),
    JS_CGETSET_MAGIC_DEF("minor", get_fact, NULL, FACT_MINOR),
    JS_CGETSET_MAGIC_DEF("announcesBody", get_fact, NULL, FACT_ANNOUNCES_BODY),
    JS_CGETSET_MAGIC_DEF("upgrade", get_fact, NULL, FACT_UPGRADE),
    JS_CGETSET_MAGIC_DEF("keepAlive", get_fact, NULL, FACT_KEEP_ALIVE),
    JS_CGETSET_MAGIC_DEF("errorCode", get_fact, NULL, FACT_ERROR_CODE),
    JS_CGETSET_MAGIC_DEF("errorReason", get_fact, NULL, FACT_ERROR_REASON),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("createRequestParser", 3, create_parser, HTTP_REQUEST),
    JS_CFUNC_MAGIC_DEF("createResponseParser", 3, create_parser, HTTP_RESPONSE),
    JS_PROP_STRING_DEF("methodNames", PARSER_METHOD_NAMES, 0),
    JS_PROP_INT32_DEF("NEEDS_INPUT", PARSER_NEEDS_INPUT, 0),
    JS_PROP_INT32_DEF("HEAD", PARSER_HEAD, 0),
    JS_PROP_INT32_DEF("BODY", PARSER_BODY, 0),
    JS_PROP_INT32_DEF("COMPLETE", PARSER_COMPLETE, 0),
    JS_PROP_INT32_DEF("UPGRADE", PARSER_UPGRADE, 0),
    JS_PROP_INT32_DEF("FAILED", PARSER_FAILED, 0),
};

JSValue parser_binding(JSContext *ctx) {
    static const JSClassDef definition = {.class_name = "HTTPParser", .finalizer = finalize};
    if (!class_define(ctx, &class_id, &definition, methods, countof(methods))) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
