/* The bytes of a clone: version 15 of V8's wire format, so that Node can read them too.
 *
 * A value is a tag and what its comment lists. A `count` is a varint: seven bits in each byte, the
 * lowest first, with the top bit set in all but the last. `bytes` is a count and that many bytes.
 * Objects are numbered in the order in which they begin, for TAG_SEEN. */
#ifndef GYRE_ENGINE_CLONE_FORMAT_H
#define GYRE_ENGINE_CLONE_FORMAT_H

#include "engine/bind/classes.h"

typedef enum Tag {
    TAG_PADDING = '\0',
    TAG_UNDEFINED = '_',
    TAG_NULL = '0',
    TAG_TRUE = 'T',
    TAG_FALSE = 'F',
    TAG_INTEGER = 'I',  /* count: twice the magnitude, less one if it is negative */
    TAG_UNSIGNED = 'U', /* count */
    TAG_DOUBLE = 'N',   /* 8 bytes */
    TAG_BIG_INT = 'Z',  /* count: twice the size, plus one if negative; the bytes, lowest first */
    TAG_LATIN1 = '"',   /* bytes */
    TAG_UTF16 = 'c',    /* bytes, which padding puts at an even offset */
    TAG_UTF8 = 'S',     /* bytes */

    TAG_SEEN = '^', /* count */
    TAG_TRUE_OBJECT = 'y',
    TAG_FALSE_OBJECT = 'x',
    TAG_NUMBER_OBJECT = 'n',  /* as TAG_DOUBLE */
    TAG_BIG_INT_OBJECT = 'z', /* as TAG_BIG_INT */
    TAG_STRING_OBJECT = 's',  /* a string */
    TAG_DATE = 'D',           /* as TAG_DOUBLE */
    TAG_REGEXP = 'R',         /* a string; count: a bit for each of REGEXP_FLAGS */
    TAG_HOST_OBJECT = '\\',   /* what the delegate makes of it */

    TAG_BUFFER = 'B',             /* bytes */
    TAG_RESIZABLE_BUFFER = '~',   /* counts: the size and its limit; that many bytes */
    TAG_TRANSFERRED_BUFFER = 't', /* count: the delegate's number for it */
    TAG_SHARED_BUFFER = 'u',      /* count: that, or else its place in the clone's `shared` */
    TAG_VIEW = 'V', /* after its buffer: its type's letter; counts: offset, size and VIEW_ flags */

    /* Containers. An end is followed by the count of its properties, or of its values. */
    TAG_OBJECT = 'o', /* keys and values; a key is a string or a number */
    TAG_OBJECT_END = '{',
    TAG_SPARSE_ARRAY = 'a',     /* count: the length; keys and values */
    TAG_SPARSE_ARRAY_END = '@', /* then the length again */
    TAG_DENSE_ARRAY = 'A',      /* count: the length; that many values; keys and values */
    TAG_DENSE_ARRAY_END = '$',  /* then the length again */
    TAG_HOLE = '-',             /* an element of a dense array that a getter has deleted */
    TAG_MAP = ';',              /* pairs of values */
    TAG_MAP_END = ':',
    TAG_SET = '\'', /* values */
    TAG_SET_END = ',',

    TAG_ERROR = 'r',         /* its class's letter, if it has one; any of the next three */
    TAG_ERROR_MESSAGE = 'm', /* a string */
    TAG_ERROR_STACK = 's',   /* a string */
    TAG_ERROR_CAUSE = 'c',   /* a value */
    TAG_ERROR_END = '.'      /* with no count */
} Tag;

enum {
    VIEW_TRACKS_LENGTH = 1,
    VIEW_OF_RESIZABLE_BUFFER = 2,
    ERROR_TYPE_COUNT = 6,
    VIEW_TYPE_COUNT = JS_CLASS_DATAVIEW - JS_CLASS_UINT8C_ARRAY + 1
};

#define REGEXP_FLAGS "gimyusldv"

typedef struct ErrorType {
    uint8_t letter;
    const char *name;
} ErrorType;

typedef struct ViewType {
    JSClassID class;
    uint8_t letter;
    uint8_t element_size;
} ViewType;

extern const ErrorType clone_error_types[ERROR_TYPE_COUNT];
extern const ViewType clone_view_types[VIEW_TYPE_COUNT];

/* TAG_PADDING if `tag` begins no container. */
Tag clone_end_of(Tag tag);

#endif
