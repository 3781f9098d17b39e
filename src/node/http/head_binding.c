/* Writes the head of an outgoing message. To the script's own headers it adds the date, and those
 * that say whether the connection stays open and how the body ends. */
#include "engine/bind/keys.h"
#include "node/http/header_lines.h"

/* The properties of the message that its head depends on, or changes. */
typedef enum Field {
    AGENT,
    CONTENT_LENGTH,
    HAS_BODY,
    HEADER,
    IS_CHUNKED,
    IS_LAST,
    KEEP_ALIVE_TIMEOUT,
    MAX_REQUESTS,
    MAY_BE_CHUNKED,
    NO_REQUESTS_LEFT,
    REMOVED,
    SEND_DATE,
    SHOULD_KEEP_ALIVE,
    STATUS_CODE,
    UNIQUE_HEADERS
} Field;

static const char *const names[] = {
    [AGENT] = "agent",
    [CONTENT_LENGTH] = "_contentLength",
    [HAS_BODY] = "_hasBody",
    [HEADER] = "_header",
    [IS_CHUNKED] = "chunkedEncoding",
    [IS_LAST] = "_last",
    [KEEP_ALIVE_TIMEOUT] = "_keepAliveTimeout",
    [MAX_REQUESTS] = "_maxRequestsPerSocket",
    [MAY_BE_CHUNKED] = "useChunkedEncodingByDefault",
    [NO_REQUESTS_LEFT] = "maxRequestsOnConnectionReached",
    [REMOVED] = "_removed",
    [SEND_DATE] = "sendDate",
    [SHOULD_KEEP_ALIVE] = "shouldKeepAlive",
    [STATUS_CODE] = "statusCode",
    [UNIQUE_HEADERS] = "_uniqueHeaders",
};
static const KeyList key_list = KEY_LIST(names);

typedef struct Head {
    JSContext *ctx;
    JSValueConst message;
    const JSAtom *keys;
    HeaderLines lines;
    bool failed; /* an exception is pending, and the message is not touched again */
} Head;

/* The message's fields */

static JSValue get(Head *head, Field field) {
    if (head->failed) return JS_UNDEFINED;
    JSValue value = JS_GetProperty(head->ctx, head->message, head->keys[field]);
    head->failed = JS_IsException(value);
    return head->failed ? JS_UNDEFINED : value;
}

static bool is_true(Head *head, Field field) {
    JSValue value = get(head, field);
    bool truth = JS_ToBool(head->ctx, value);
    JS_FreeValue(head->ctx, value);
    return truth;
}

/* -1 if it is null or undefined. */
static int64_t get_integer(Head *head, Field field) {
    JSValue value = get(head, field);
    int64_t integer = -1;
    if (!JS_IsNull(value) && !JS_IsUndefined(value) && JS_ToInt64(head->ctx, &integer, value))
        head->failed = true;
    JS_FreeValue(head->ctx, value);
    return integer;
}

/* Consumes `value`. */
static void set(Head *head, Field field, JSValue value) {
    if (head->failed)
        JS_FreeValue(head->ctx, value);
    else
        head->failed =
            !keys_assign(head->ctx, head->message, &(Assignment){head->keys[field], value}, 1);
}

/* A header that the script has removed is not added again. */
static bool is_removed(Head *head, KnownHeader header) {
    JSValue removed = get(head, REMOVED);
    int found = name_is_in_set(head->ctx, removed, known_header_names[header]);
    JS_FreeValue(head->ctx, removed);
    head->failed |= found < 0;
    return found > 0;
}

/* The added lines */

static void append(Head *head, const char *text) {
    bytes_append_text(&head->lines.text, text);
}

static void append_integer(Head *head, const char *before, int64_t integer) {
    append(head, before);
    if (!head->failed)
        head->failed =
            !bytes_append_value(head->ctx, &head->lines.text, JS_NewInt64(head->ctx, integer));
}

/* The text of the date, which changes once a second. */
typedef struct DateText {
    int64_t second;
    Bytes text;
} DateText;

static void close_date(JSContext *ctx, void *state) {
    bytes_free(&((DateText *)state)->text);
}

static const StateType date_state = {sizeof(DateText), NULL, close_date};

static const char *current_date(JSContext *ctx) {
    DateText *date = engine_state(ctx, &date_state);
    if (!date) return NULL;
    int64_t second = loop_since_epoch(loop_of(ctx)) / SECOND;
    if (second == date->second && date->text.size > 0) return date->text.data;
    JSValue value = JS_NewDate(ctx, (double)second * 1000);
    if (!JS_IsException(value))
        value_replace(ctx, &value, object_invoke(ctx, value, "toUTCString", 0, NULL));
    date->second = second;
    bytes_free(&date->text);
    return bytes_append_value(ctx, &date->text, value) ? bytes_text(&date->text) : NULL;
}

static void append_date(Head *head) {
    const char *date = current_date(head->ctx);
    head->failed = !date;
    if (!date) return;
    append(head, "Date: ");
    append(head, date);
    append(head, "\r\n");
}

static void append_keep_alive(Head *head) {
    append(head, "Connection: keep-alive\r\n");
    int64_t milliseconds = get_integer(head, KEEP_ALIVE_TIMEOUT);
    if (milliseconds <= 0 || head->lines.has[HEADER_KEEP_ALIVE]) return;
    append_integer(head, "Keep-Alive: timeout=", milliseconds / 1000);
    int64_t max_requests = get_integer(head, MAX_REQUESTS);
    if (max_requests > 0) append_integer(head, ", max=", max_requests);
    append(head, "\r\n");
}

/* Only a message whose end can be told without closing the connection may keep it open. */
static bool can_keep_alive(Head *head) {
    return is_true(head, SHOULD_KEEP_ALIVE) &&
           (head->lines.has[HEADER_CONTENT_LENGTH] || is_true(head, MAY_BE_CHUNKED) ||
            is_true(head, AGENT));
}

static void decide_on_connection(Head *head) {
    if (head->lines.has[HEADER_CONNECTION]) {
        set(head, head->lines.says_close ? IS_LAST : SHOULD_KEEP_ALIVE, JS_TRUE);
    } else if (is_removed(head, HEADER_CONNECTION)) {
        set(head, IS_LAST, JS_NewBool(head->ctx, !is_true(head, SHOULD_KEEP_ALIVE)));
    } else if (!can_keep_alive(head)) {
        set(head, IS_LAST, JS_TRUE);
        append(head, "Connection: close\r\n");
    } else if (is_true(head, NO_REQUESTS_LEFT)) {
        append(head, "Connection: close\r\n");
    } else {
        append_keep_alive(head);
    }
}

static void note_given_framing(Head *head) {
    if (head->lines.has[HEADER_CONTENT_LENGTH])
        set(head, CONTENT_LENGTH, JS_NewNumber(head->ctx, head->lines.content_length));
    if (!head->lines.says_chunked) return;
    /* These have no body, so a client might read a last chunk as the next response. */
    int64_t status = get_integer(head, STATUS_CODE);
    if (status == 204 || status == 304)
        set(head, SHOULD_KEEP_ALIVE, JS_FALSE);
    else
        set(head, IS_CHUNKED, JS_TRUE);
}

/* A body ends after its length, with its last chunk, or with the connection. */
static void decide_on_framing(Head *head) {
    const bool *has = head->lines.has;
    if (has[HEADER_CONTENT_LENGTH] || has[HEADER_TRANSFER_ENCODING] || !is_true(head, HAS_BODY))
        return;
    bool may_be_chunked = is_true(head, MAY_BE_CHUNKED);
    int64_t length = get_integer(head, CONTENT_LENGTH);
    if (may_be_chunked && length >= 0 && !has[HEADER_TRAILER] &&
        !is_removed(head, HEADER_CONTENT_LENGTH)) {
        append_integer(head, "Content-Length: ", length);
        append(head, "\r\n");
    } else if (may_be_chunked && !is_removed(head, HEADER_TRANSFER_ENCODING)) {
        set(head, IS_CHUNKED, JS_TRUE);
        append(head, "Transfer-Encoding: chunked\r\n");
    } else {
        set(head, IS_LAST, JS_TRUE);
    }
}

static void append_given(Head *head, JSValueConst entries) {
    JSValue unique = get(head, UNIQUE_HEADERS);
    if (!head->failed)
        head->failed = !header_lines_append(head->ctx, &head->lines, entries, unique);
    JS_FreeValue(head->ctx, unique);
}

static JSValue fix_head(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Head head = {.ctx = ctx, .message = argv[0], .keys = keys_of(ctx, &key_list)};
    const bool *has = head.lines.has;
    head.failed =
        !head.keys || !bytes_append_value(ctx, &head.lines.text, JS_DupValue(ctx, argv[1]));
    if (JS_IsObject(argv[2])) append_given(&head, argv[2]);
    if (!has[HEADER_DATE] && is_true(&head, SEND_DATE)) append_date(&head);
    note_given_framing(&head);
    decide_on_connection(&head);
    decide_on_framing(&head);
    append(&head, "\r\n");
    if (has[HEADER_TRAILER] && !is_true(&head, IS_CHUNKED) && !head.failed) {
        throw_error(ctx, "ERR_HTTP_TRAILER_INVALID",
                    "Trailers are invalid with this transfer encoding");
        head.failed = true;
    }
    if (!head.failed) set(&head, HEADER, string_from_bytes(ctx, &head.lines.text));
    bytes_free(&head.lines.text);
    return head.failed ? JS_EXCEPTION : JS_NewBool(ctx, has[HEADER_EXPECT]);
}

static JSValue format_headers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    HeaderLines lines = {0};
    JSValue text = header_lines_append(ctx, &lines, argv[0], argv[1])
                       ? string_from_bytes(ctx, &lines.text)
                       : JS_EXCEPTION;
    bytes_free(&lines.text);
    return text;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("fixHead", 3, fix_head),
    JS_CFUNC_DEF("formatHeaders", 2, format_headers),
};

JSValue head_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
