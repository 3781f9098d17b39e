/* llhttp as a pull parser. It pauses at every event, and script asks for the next one, so no
 * script ever runs inside llhttp. */
#include <llhttp.h>
#include <string.h>
#include <strings.h>

#include "engine/bind/objects.h"

enum {
    CHUNK_EXTENSION_LIMIT = 16 * 1024
};

typedef enum ParserEvent {
    PARSER_NEEDS_INPUT,
    PARSER_HEAD,
    PARSER_BODY,
    PARSER_COMPLETE,
    PARSER_UPGRADE,
    PARSER_FAILED
} ParserEvent;

typedef struct Parser {
    llhttp_t http;
    ParserEvent event;
    bool in_message, is_lenient;
    bool has_encoding; /* a Transfer-Encoding, which llhttp 8 overlooks if it is empty */
    bool has_begun;    /* as `in_message`, for lines_are_sound() */
    char previous;     /* the last byte of a head, a chunk's size or trailers; 0 within a body */
    Bytes lines; /* the target or status text, then names and values; in UTF-8, each ended by LF */
    size_t name_start; /* in `lines`, of the latest header's */
    size_t head_size, head_limit, extension_size;
    const char *fault_code; /* for a fault that llhttp has no code for */
    const char *input;
    size_t position, body_start, body_size; /* within the input */
} Parser;

static Parser *parser_of(llhttp_t *http) {
    return container_of(http, Parser, http);
}

static int pause_for(llhttp_t *http, ParserEvent event) {
    parser_of(http)->event = event;
    return HPE_PAUSED;
}

static int refuse(llhttp_t *http, const char *code, const char *reason) {
    parser_of(http)->fault_code = code;
    llhttp_set_error_reason(http, reason);
    return HPE_USER;
}

static int refuse_length(llhttp_t *http) {
    return refuse(http, "HPE_INVALID_CONTENT_LENGTH",
                  "Content-Length can't be present with Transfer-Encoding");
}

static int on_message_begin(llhttp_t *http) {
    parser_of(http)->has_encoding = false;
    parser_of(http)->in_message = true;
    return HPE_OK;
}

/* A head is Latin-1. */
static int on_text(llhttp_t *http, const char *text, size_t size) {
    Parser *parser = parser_of(http);
    parser->head_size += size;
    if (parser->head_size >= parser->head_limit)
        return refuse(http, "HPE_HEADER_OVERFLOW", "Header overflow");
    size_t start = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte < 0x80) continue;
        uint8_t encoded[] = {0xc0 | byte >> 6, 0x80 | (byte & 0x3f)};
        bytes_append(&parser->lines, text + start, i - start);
        bytes_append(&parser->lines, encoded, sizeof encoded);
        start = i + 1;
    }
    bytes_append(&parser->lines, text + start, size - start);
    return HPE_OK;
}

static int on_text_end(llhttp_t *http) {
    Bytes *lines = &parser_of(http)->lines;
    size_t size = lines->size;
    while (size > 0 && (lines->data[size - 1] == ' ' || lines->data[size - 1] == '\t'))
        size--;
    bytes_truncate(lines, size);
    bytes_append(lines, "\n", 1);
    return HPE_OK;
}

/* Of anything that a header's name may follow. */
static int on_value_end(llhttp_t *http) {
    on_text_end(http);
    parser_of(http)->name_start = parser_of(http)->lines.size;
    return HPE_OK;
}

/* A trailer may not frame the message again. */
static int on_name_end(llhttp_t *http) {
    Parser *parser = parser_of(http);
    const char *name = bytes_text(&parser->lines) + parser->name_start;
    bool is_encoding = strcasecmp(name, "transfer-encoding") == 0;
    parser->has_encoding |= is_encoding;
    if (http->flags & F_TRAILING && !parser->is_lenient) {
        if (is_encoding)
            return refuse(http, "HPE_INVALID_TRANSFER_ENCODING",
                          "Invalid `Transfer-Encoding` header value");
        if (strcasecmp(name, "content-length") == 0) return refuse_length(http);
    }
    return on_text_end(http);
}

static int on_extension(llhttp_t *http, const char *text, size_t size) {
    parser_of(http)->extension_size += size;
    if (parser_of(http)->extension_size <= CHUNK_EXTENSION_LIMIT) return HPE_OK;
    return refuse(http, "HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow");
}

static int on_chunk(llhttp_t *http) {
    parser_of(http)->extension_size = 0;
    return HPE_OK;
}

static int on_head(llhttp_t *http) {
    const Parser *parser = parser_of(http);
    if (parser->has_encoding && http->flags & F_CONTENT_LENGTH && !parser->is_lenient)
        return refuse_length(http);
    return pause_for(http, PARSER_HEAD);
}

static int on_body(llhttp_t *http, const char *bytes, size_t size) {
    Parser *parser = parser_of(http);
    if (size == 0) return HPE_OK;
    parser->body_start = (size_t)(bytes - parser->input);
    parser->body_size = size;
    return pause_for(http, PARSER_BODY);
}

static int on_complete(llhttp_t *http) {
    parser_of(http)->in_message = false;
    return pause_for(http, PARSER_COMPLETE);
}

static const llhttp_settings_t settings = {
    .on_message_begin = on_message_begin,
    .on_url = on_text,
    .on_url_complete = on_value_end,
    .on_status = on_text,
    .on_status_complete = on_value_end,
    .on_header_field = on_text,
    .on_header_field_complete = on_name_end,
    .on_header_value = on_text,
    .on_header_value_complete = on_value_end,
    .on_chunk_extension_name = on_extension,
    .on_chunk_extension_value = on_extension,
    .on_chunk_header = on_chunk,
    .on_headers_complete = on_head,
    .on_body = on_body,
    .on_message_complete = on_complete,
};

static ParserEvent conclude(Parser *parser, llhttp_errno_t status) {
    switch (status) {
    case HPE_OK:
        return PARSER_NEEDS_INPUT;
    case HPE_PAUSED:
        llhttp_resume(&parser->http);
        return parser->event;
    case HPE_PAUSED_UPGRADE:
        llhttp_resume_after_upgrade(&parser->http);
        return PARSER_UPGRADE;
    default:
        return PARSER_FAILED;
    }
}

/* llhttp 8 lets a line end in a bare LF, and takes an indented line for more of the one before. A
 * proxy may read those otherwise, and so pass a request that it has not seen. This looks at the
 * text between bodies, from `start` to `end`, and moves `position` to what it refuses. */
static bool lines_are_sound(Parser *parser, size_t start, size_t end) {
    for (size_t i = start; i < end; i++) {
        char previous = parser->previous, byte = parser->input[i];
        bool is_blank = byte == '\r' || byte == '\n';
        if (is_blank && !parser->has_begun) continue;
        parser->has_begun = true;
        parser->previous = byte;
        if (byte == '\n' && previous != '\r')
            refuse(&parser->http, "HPE_CR_EXPECTED", "Missing expected CR after header value");
        else if (byte != '\n' && previous == '\r')
            refuse(&parser->http, "HPE_LF_EXPECTED", "Missing expected LF after header value");
        else if (previous == '\n' && (byte == ' ' || byte == '\t'))
            refuse(&parser->http, "HPE_INVALID_HEADER_TOKEN",
                   "Unexpected whitespace after header value");
        else
            continue;
        parser->position = i;
        parser->http.error = HPE_USER;
        return false;
    }
    return true;
}

static SharedClassId class_id;

static JSValue next_event(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    uint64_t start;
    size_t size;
    if (!parser || JS_ToIndex(ctx, &start, argv[1])) return JS_EXCEPTION;
    const char *input = (const char *)typed_array_bytes(ctx, argv[0], &size);
    if (!input) return JS_EXCEPTION;
    if (start > size) return JS_ThrowRangeError(ctx, "the position is past the input");
    if (llhttp_get_errno(&parser->http) != HPE_OK) return JS_NewInt32(ctx, PARSER_FAILED);

    parser->input = input;
    llhttp_errno_t status = llhttp_execute(&parser->http, input + start, size - start);
    parser->position = status ? (size_t)(llhttp_get_error_pos(&parser->http) - input) : size;
    ParserEvent event = conclude(parser, status);
    size_t text_end = event == PARSER_BODY ? parser->body_start : parser->position;
    if (!parser->is_lenient && !lines_are_sound(parser, start, text_end)) event = PARSER_FAILED;
    if (event == PARSER_BODY || event == PARSER_COMPLETE) parser->previous = 0;
    if (event == PARSER_COMPLETE) parser->has_begun = false;
    return JS_NewInt32(ctx, event);
}

static JSValue finish(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    if (!parser) return JS_EXCEPTION;
    llhttp_errno_t status = llhttp_finish(&parser->http);
    if (status != HPE_OK) parser->http.error = status;
    return JS_NewInt32(ctx, conclude(parser, status));
}

static JSValue take_lines(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    if (!parser) return JS_EXCEPTION;
    Bytes *lines = &parser->lines;
    if (lines->failed) return JS_ThrowOutOfMemory(ctx);
    JSValue array = JS_NewArray(ctx);
    const char *line = bytes_text(lines), *end = line + lines->size, *line_end;
    for (uint32_t i = 0; (line_end = memchr(line, '\n', (size_t)(end - line))); i++) {
        array_put(ctx, &array, i, JS_NewStringLen(ctx, line, (size_t)(line_end - line)));
        line = line_end + 1;
    }
    bytes_truncate(lines, 0);
    parser->head_size = parser->name_start = 0;
    return array;
}

static JSValue skip_body(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Parser *parser = JS_GetOpaque2(ctx, self, class_id);
    if (!parser) return JS_EXCEPTION;
    parser->http.flags |= F_SKIPBODY;
    parser->http.upgrade = JS_ToBool(ctx, argv[0]);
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
    FACT_VERSION,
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
        return JS_NewString(ctx, llhttp_method_name(http->method));
    case FACT_STATUS:
        return JS_NewInt32(ctx, http->status_code);
    case FACT_MAJOR:
        return JS_NewInt32(ctx, http->http_major);
    case FACT_MINOR:
        return JS_NewInt32(ctx, http->http_minor);
    case FACT_VERSION:
        return JS_NewString(
            ctx, (char[]){(char)('0' + http->http_major), '.', (char)('0' + http->http_minor), 0});
    case FACT_UPGRADE:
        return JS_NewBool(ctx, http->upgrade);
    case FACT_KEEP_ALIVE:
        return JS_NewBool(ctx, llhttp_should_keep_alive(http));
    case FACT_ERROR_CODE:
        if (parser->fault_code) return JS_NewString(ctx, parser->fault_code);
        return JS_NewString(ctx, llhttp_errno_name(llhttp_get_errno(http)));
    case FACT_ERROR_REASON:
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
    parser->head_limit = head_limit;
    llhttp_init(&parser->http, (llhttp_type_t)type, &settings);
    parser->is_lenient = JS_ToBool(ctx, argv[1]);
    llhttp_set_lenient_headers(&parser->http, parser->is_lenient);
    llhttp_set_lenient_chunked_length(&parser->http, parser->is_lenient);
    JS_SetOpaque(object, parser);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    Parser *parser = JS_GetOpaque(object, class_id);
    bytes_free(&parser->lines);
    js_free_rt(rt, parser);
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_DEF("next", 2, next_event),
    JS_CFUNC_DEF("finish", 0, finish),
    JS_CFUNC_DEF("takeLines", 0, take_lines),
    JS_CFUNC_DEF("skipBody", 1, skip_body),
    JS_CGETSET_MAGIC_DEF("position", get_fact, NULL, FACT_POSITION),
    JS_CGETSET_MAGIC_DEF("bodyStart", get_fact, NULL, FACT_BODY_START),
    JS_CGETSET_MAGIC_DEF("bodyEnd", get_fact, NULL, FACT_BODY_END),
    JS_CGETSET_MAGIC_DEF("inMessage", get_fact, NULL, FACT_IN_MESSAGE),
    JS_CGETSET_MAGIC_DEF("method", get_fact, NULL, FACT_METHOD),
    JS_CGETSET_MAGIC_DEF("statusCode", get_fact, NULL, FACT_STATUS),
    JS_CGETSET_MAGIC_DEF("major", get_fact, NULL, FACT_MAJOR),
    JS_CGETSET_MAGIC_DEF("minor", get_fact, NULL, FACT_MINOR),
    JS_CGETSET_MAGIC_DEF("version", get_fact, NULL, FACT_VERSION),
    JS_CGETSET_MAGIC_DEF("upgrade", get_fact, NULL, FACT_UPGRADE),
    JS_CGETSET_MAGIC_DEF("keepAlive", get_fact, NULL, FACT_KEEP_ALIVE),
    JS_CGETSET_MAGIC_DEF("errorCode", get_fact, NULL, FACT_ERROR_CODE),
    JS_CGETSET_MAGIC_DEF("errorReason", get_fact, NULL, FACT_ERROR_REASON),
};

#define METHOD_NAME(number, name, text) " " #text

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("createRequestParser", 2, create_parser, HTTP_REQUEST),
    JS_CFUNC_MAGIC_DEF("createResponseParser", 2, create_parser, HTTP_RESPONSE),
    JS_PROP_STRING_DEF("methodNames", HTTP_METHOD_MAP(METHOD_NAME), 0),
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
