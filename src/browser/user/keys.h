/* A US keyboard, and the strokes by which a user types a text or presses keys on it. */
#ifndef GYRE_BROWSER_USER_KEYS_H
#define GYRE_BROWSER_USER_KEYS_H

#include "engine/core/engine.h"

typedef enum Modifier {
    MODIFIER_SHIFT = 1 << 0,
    MODIFIER_CONTROL = 1 << 1,
    MODIFIER_ALT = 1 << 2,
    MODIFIER_META = 1 << 3
} Modifier;

/* The values of `keyCode`. A letter's is its capital. */
typedef enum KeyNumber {
    KEY_BACKSPACE = 8,
    KEY_TAB = 9,
    KEY_ENTER = 13,
    KEY_ESCAPE = 27,
    KEY_SPACE = 32,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_END,
    KEY_HOME,
    KEY_LEFT,
    KEY_UP,
    KEY_RIGHT,
    KEY_DOWN,
    KEY_INSERT = 45,
    KEY_DELETE,
    KEY_F1 = 112
} KeyNumber;

enum {
    KEY_NAME_SIZE = 16
};

typedef struct Key {
    char name[KEY_NAME_SIZE], code[KEY_NAME_SIZE]; /* an event's `key` and `code` */
    int number;                                    /* a KeyNumber, for those that have one */
    char character;                                /* what it types, or 0 */
    Modifier modifier;                             /* what it is, or 0 */
} Key;

typedef enum StrokeKind {
    STROKE_DOWN,
    STROKE_UP,
    STROKE_INSERT /* of a character that has no key, which is then the key's `name` */
} StrokeKind;

typedef struct Stroke {
    StrokeKind kind;
    Key key;
    unsigned modifiers; /* those that are down once it is made */
} Stroke;

/* These append Strokes. False, with an exception pending, on failure. */
bool strokes_of_text(JSContext *ctx, const char *text, Bytes *strokes);
/* `names` is like "Enter", "a", "KeyA" or "Control+Shift+ArrowLeft". */
bool strokes_of_keys(JSContext *ctx, const char *names, Bytes *strokes);

#endif
