#include "browser/user/keys.h"

#include <string.h>

#include "base/text.h"
#include "engine/bind/values.h"

enum {
    LETTER_COUNT = 26,
    DIGIT_COUNT = 10,
    FUNCTION_KEY_COUNT = 12,
    CHORD_LIMIT = 8,
    LONGEST_CHARACTER = 4 /* in bytes of UTF-8 */
};

static const Key named_keys[] = {
    {"Shift", "ShiftLeft", 16, 0, MODIFIER_SHIFT},
    {"Control", "ControlLeft", 17, 0, MODIFIER_CONTROL},
    {"Alt", "AltLeft", 18, 0, MODIFIER_ALT},
    {"Meta", "MetaLeft", 91, 0, MODIFIER_META},
    {"Enter", "Enter", KEY_ENTER, '\r'},
    {" ", "Space", KEY_SPACE, ' '},
    {"Backspace", "Backspace", KEY_BACKSPACE},
    {"Tab", "Tab", KEY_TAB},
    {"Escape", "Escape", KEY_ESCAPE},
    {"PageUp", "PageUp", KEY_PAGE_UP},
    {"PageDown", "PageDown", KEY_PAGE_DOWN},
    {"End", "End", KEY_END},
    {"Home", "Home", KEY_HOME},
    {"ArrowLeft", "ArrowLeft", KEY_LEFT},
    {"ArrowUp", "ArrowUp", KEY_UP},
    {"ArrowRight", "ArrowRight", KEY_RIGHT},
    {"ArrowDown", "ArrowDown", KEY_DOWN},
    {"Insert", "Insert", KEY_INSERT},
    {"Delete", "Delete", KEY_DELETE},
};

/* A key that types one character, and another with Shift. */
typedef struct CharacterKey {
    char plain, shifted;
    int number;
    char code[KEY_NAME_SIZE];
} CharacterKey;

static const CharacterKey punctuation[] = {
    {';', ':', 186, "Semicolon"},    {'=', '+', 187, "Equal"},       {',', '<', 188, "Comma"},
    {'-', '_', 189, "Minus"},        {'.', '>', 190, "Period"},      {'/', '?', 191, "Slash"},
    {'`', '~', 192, "Backquote"},    {'[', '{', 219, "BracketLeft"}, {'\\', '|', 220, "Backslash"},
    {']', '}', 221, "BracketRight"}, {'\'', '"', 222, "Quote"},
};

/* The letters, then the digits, then the punctuation. */
static CharacterKey character_key(int index) {
    if (index >= LETTER_COUNT + DIGIT_COUNT) return punctuation[index - LETTER_COUNT - DIGIT_COUNT];
    if (index < LETTER_COUNT) {
        char capital = (char)('A' + index);
        return (CharacterKey){(char)('a' + index), capital, capital, {'K', 'e', 'y', capital}};
    }
    char digit = (char)('0' + index - LETTER_COUNT);
    return (CharacterKey){
        digit, ")!@#$%^&*(" [digit - '0'], digit, { 'D', 'i', 'g', 'i', 't', digit }};
}

static bool is_named(const char *name, size_t size, const char *candidate) {
    return strlen(candidate) == size && memcmp(name, candidate, size) == 0;
}

/* By its name or its code. Shift changes only what a code stands for. */
static bool find_key(const char *name, size_t size, unsigned modifiers, Key *key) {
    for (size_t i = 0; i < countof(named_keys); i++) {
        *key = named_keys[i];
        if (is_named(name, size, key->name) || is_named(name, size, key->code)) return true;
    }
    for (int i = 0; i < LETTER_COUNT + DIGIT_COUNT + (int)countof(punctuation); i++) {
        CharacterKey found = character_key(i);
        bool is_character = size == 1 && (*name == found.plain || *name == found.shifted);
        if (!is_character && !is_named(name, size, found.code)) continue;
        const char *character = modifiers & MODIFIER_SHIFT ? &found.shifted : &found.plain;
        if (is_character) character = name;
        *key = (Key){{*character}, .number = found.number, .character = *character};
        memcpy(key->code, found.code, sizeof key->code);
        return true;
    }
    for (int i = 0; i < FUNCTION_KEY_COUNT; i++) {
        *key = (Key){.number = KEY_F1 + i};
        (void)snprintf(key->name, sizeof key->name, "F%d", i + 1);
        memcpy(key->code, key->name, sizeof key->code);
        if (is_named(name, size, key->name)) return true;
    }
    return false;
}

static void add_stroke(Bytes *strokes, StrokeKind kind, const Key *key, unsigned modifiers) {
    bytes_append(strokes, &(Stroke){kind, *key, modifiers}, sizeof(Stroke));
}

static bool are_whole(JSContext *ctx, const Bytes *strokes) {
    if (strokes->failed) JS_ThrowOutOfMemory(ctx);
    return !strokes->failed;
}

static size_t character_size(const char *text) {
    if (text[0] == '\r' && text[1] == '\n') return 2;
    size_t size = 1;
    while (size < LONGEST_CHARACTER && continues_character(text[size]))
        size++;
    return size;
}

bool strokes_of_text(JSContext *ctx, const char *text, Bytes *strokes) {
    for (size_t size; *text; text += size) {
        size = character_size(text);
        Key key;
        bool is_line_break = *text == '\r' || *text == '\n';
        if (is_line_break ? find_key("Enter", strlen("Enter"), 0, &key)
                          : find_key(text, size, 0, &key)) {
            add_stroke(strokes, STROKE_DOWN, &key, 0);
            add_stroke(strokes, STROKE_UP, &key, 0);
        } else {
            key = (Key){0};
            memcpy(key.name, text, size);
            add_stroke(strokes, STROKE_INSERT, &key, 0);
        }
    }
    return are_whole(ctx, strokes);
}

bool strokes_of_keys(JSContext *ctx, const char *names, Bytes *strokes) {
    Key keys[CHORD_LIMIT];
    size_t count = 0;
    unsigned modifiers = 0;
    for (const char *name = names;; name++) {
        size_t size = *name ? 1 + strcspn(name + 1, "+") : 0; /* "+" is a key too */
        if (count == CHORD_LIMIT || !find_key(name, size, modifiers, &keys[count])) {
            throw_error(ctx, NULL, "'%s' is not a key, like Enter, ArrowDown, a or Shift+Tab",
                        names);
            return false;
        }
        modifiers |= keys[count].modifier;
        add_stroke(strokes, STROKE_DOWN, &keys[count++], modifiers);
        name += size;
        if (!*name) break;
    }
    while (count-- > 0) {
        modifiers &= ~keys[count].modifier;
        add_stroke(strokes, STROKE_UP, &keys[count], modifiers);
    }
    return are_whole(ctx, strokes);
}
