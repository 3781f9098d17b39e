#include "web/http/parser.h"

#include <string.h>
#include <strings.h>

enum {
    CHUNK_EXTENSION_LIMIT = 16 * 1024,
    QUERY_SIZE = sizeof "QUERY" - 1
};

static Parser *parser_of(llhttp_t *http) {
    return container_of(http, Parser, http);
}

static int pause_for(llhttp_t *http, ParserEvent event) {
    parser_of(http)->event = event;
    return HPE_PAUSED;
}

static int refuse(llhttp_t *http, const char *code, const char *reason) {
    parser_of(http)->fault_code = code;
    parser_of(http)->fault_reason = reason;
    return HPE_USER;
}

static int refuse_length(llhttp_t *http) {
    return refuse(http, "HPE_INVALID_CONTENT_LENGTH",
                  "Content-Length can't be present with Transfer-Encoding");
}

static int refuse_size(llhttp_t *http) {
    return refuse(http, "HPE_HEADER_OVERFLOW", "Header overflow");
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
    if (parser->head_size >= parser->head_limit) return refuse_size(http);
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
    Parser *parser = parser_of(http);
    if (parser->allows_controls) {
        llhttp_set_lenient_headers(http, false);
        if (strlen(bytes_text(&parser->lines) + parser->name_start) <
            parser->lines.size - parser->name_start)
            return refuse(http, "HPE_INVALID_HEADER_TOKEN", "Invalid header value char");
    }
    on_text_end(http);
    parser->name_start = parser->lines.size;
    return HPE_OK;
}

/* A message is framed once: not by two headers, and not again by a trailer. */
static int on_name_end(llhttp_t *http) {
    Parser *parser = parser_of(http);
    if (++parser->header_count > parser->header_limit && parser->header_limit > 0)
        return refuse_size(http);
    const char *name = bytes_text(&parser->lines) + parser->name_start;
    bool is_encoding = strcasecmp(name, "transfer-encoding") == 0;
    if (parser->has_encoding && !parser->is_lenient && strcasecmp(name, "content-length") == 0)
        return refuse_length(http);
    parser->has_encoding |= is_encoding;
    if (http->flags & F_TRAILING && !parser->is_lenient) {
        if (is_encoding)
            return refuse(http, "HPE_INVALID_TRANSFER_ENCODING",
                          "Invalid `Transfer-Encoding` header value");
        if (strcasecmp(name, "content-length") == 0) return refuse_length(http);
    }
    if (is_encoding && http->flags & F_CONTENT_LENGTH && !parser->is_lenient)
        return refuse(http, "HPE_INVALID_TRANSFER_ENCODING",
                      "Transfer-Encoding can't be present with Content-Length");
    /* llhttp's leniency covers more than values, so it lasts only for this one. */
    if (parser->allows_controls) llhttp_set_lenient_headers(http, !is_encoding);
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

/* An llhttp that does not know QUERY is shown a method of the same length in its place. Gives the
 * position from which it may read the input itself. */
static size_t disguise_query(Parser *parser, size_t position, size_t size) {
    const char *input = parser->input;
    if (!parser->in_message) {
        size_t first = position;
        while (first < size && (input[first] == '\r' || input[first] == '\n'))
            first++;
        if (first == size) return position;
        parser->query_size = 0;
        if (input[first] != 'Q') return position;
        position = first;
    } else if (parser->query_size == 0) {
        return position;
    }
    for (; parser->query_size < QUERY_SIZE && position < size; position++) {
        bool fits = input[position] == "QUERY"[parser->query_size];
        if (llhttp_execute(&parser->http, fits ? &"PURGE"[parser->query_size] : "?", 1)) break;
        parser->query_size++;
    }
    return position;
}

const char *parser_method(const Parser *parser) {
    return parser->query_size == QUERY_SIZE ? "QUERY" : llhttp_method_name(parser->http.method);
}

ParserEvent parser_next(Parser *parser, const char *input, size_t start, size_t size) {
    if (llhttp_get_errno(&parser->http) != HPE_OK) return PARSER_FAILED;
    parser->input = input;
    parser->position = start;
    if (PARSER_LACKS_QUERY && parser->http.type == HTTP_REQUEST) {
        parser->position = disguise_query(parser, start, size);
        if (parser->http.error) return PARSER_FAILED;
    }
    llhttp_errno_t status =
        llhttp_execute(&parser->http, input + parser->position, size - parser->position);
    parser->position = status ? (size_t)(llhttp_get_error_pos(&parser->http) - input) : size;
    ParserEvent event = conclude(parser, status);
    size_t text_end = event == PARSER_BODY ? parser->body_start : parser->position;
    if (!parser->is_lenient && !lines_are_sound(parser, start, text_end)) event = PARSER_FAILED;
    if (event == PARSER_BODY || event == PARSER_COMPLETE) parser->previous = 0;
    if (event == PARSER_COMPLETE) parser->has_begun = false;
    return event;
}

ParserEvent parser_finish(Parser *parser) {
    llhttp_errno_t status = llhttp_finish(&parser->http);
    if (status != HPE_OK) parser->http.error = status;
    return conclude(parser, status);
}

void parser_clear_lines(Parser *parser) {
    bytes_truncate(&parser->lines, 0);
    parser->head_size = parser->name_start = parser->header_count = 0;
}

void parser_init(Parser *parser, llhttp_type_t type, size_t head_limit, bool is_lenient) {
    parser->head_limit = head_limit;
    parser->is_lenient = is_lenient;
    llhttp_init(&parser->http, type, &settings);
    llhttp_set_lenient_headers(&parser->http, is_lenient);
    llhttp_set_lenient_chunked_length(&parser->http, is_lenient);
    llhttp_set_lenient_transfer_encoding(&parser->http, is_lenient);
}

void parser_free(Parser *parser) {
    bytes_free(&parser->lines);
}
