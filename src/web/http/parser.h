/* llhttp as a pull parser. It pauses at every event, and script asks for the next one, so no
 * script ever runs inside llhttp. */
#ifndef GYRE_WEB_HTTP_PARSER_H
#define GYRE_WEB_HTTP_PARSER_H

#include <llhttp.h>

#include "base/bytes.h"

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
    bool allows_controls; /* in the values of headers, though it is not lenient */
    uint8_t query_size;   /* how many letters of QUERY the latest request has begun with */
    bool has_encoding;    /* a Transfer-Encoding, which llhttp 8 overlooks if it is empty */
    bool has_begun;       /* as `in_message`, for lines_are_sound() */
    char previous;        /* the last byte of a head, a chunk's size or trailers; 0 within a body */
    Bytes lines; /* the target or status text, then names and values; in UTF-8, each ended by LF */
    size_t name_start; /* in `lines`, of the latest header's */
    size_t head_size, head_limit, extension_size;
    uint32_t header_count, header_limit;   /* of a head or of trailers; a limit of 0 is none */
    const char *fault_code, *fault_reason; /* for a fault that llhttp has not found itself */
    const char *input;
    size_t position, body_start, body_size; /* within the input */
} Parser;

/* `parser` is zeroed. A lenient one accepts lines and framing that a proxy might read otherwise. */
void parser_init(Parser *parser, llhttp_type_t type, size_t head_limit, bool is_lenient);
void parser_free(Parser *parser);

/* The names of all methods, each after a space. */
#define PARSER_METHOD_NAME(number, name, text) " " #text
#define PARSER_LACKS_QUERY (LLHTTP_VERSION_MAJOR * 100 + LLHTTP_VERSION_MINOR < 902)
#if PARSER_LACKS_QUERY
#define PARSER_METHOD_NAMES HTTP_METHOD_MAP(PARSER_METHOD_NAME) " QUERY"
#else
#define PARSER_METHOD_NAMES HTTP_METHOD_MAP(PARSER_METHOD_NAME)
#endif

/* Of the request whose head has been read. */
const char *parser_method(const Parser *parser);

/* Reads `input` from `start` up to the next event, and leaves `position` there. */
ParserEvent parser_next(Parser *parser, const char *input, size_t start, size_t size);
/* The input has ended. */
ParserEvent parser_finish(Parser *parser);
/* Call it once `lines` has been read, at the end of a head or of a message. */
void parser_clear_lines(Parser *parser);

#endif
