#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unicode/utf8.h>

#include "browser/dom/selector.h"
#include "web/dom_exception.h"

/* Both bound the matcher's recursion. */
enum {
    NESTING_LIMIT = 16,
    TEST_LIMIT = 1024
};

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    LAST_CODE_POINT = 0x10ffff
};

typedef struct Parser {
    JSContext *ctx;
    const char *at; /* the text ends with a NUL */
    int nesting, test_count;
    bool is_in_has, is_in_filter;
    const char *problem;
} Parser;

#define INVALID "is not a valid selector"

static bool fail(Parser *parser, const char *problem) {
    if (!parser->problem) parser->problem = problem;
    return false;
}

static bool skip_spaces(Parser *parser) {
    size_t count = strspn(parser->at, HTML_SPACES);
    parser->at += count;
    return count > 0;
}

static bool take(Parser *parser, const char *expected) {
    size_t size = strlen(expected);
    if (strncasecmp(parser->at, expected, size) != 0) return false;
    parser->at += size;
    return true;
}

static bool expect_closing(Parser *parser, const char *bracket) {
    skip_spaces(parser);
    return take(parser, bracket) || fail(parser, INVALID);
}

static void append_code_point(Bytes *text, uint32_t point) {
    uint8_t encoded[U8_MAX_LENGTH];
    size_t size = 0;
    if (point == 0 || point > LAST_CODE_POINT) point = REPLACEMENT_CHARACTER;
    U8_APPEND_UNSAFE(encoded, size, point);
    bytes_append(text, encoded, size);
}

/* One character, or the escape that stands for one. */
static void read_character(Parser *parser, Bytes *text) {
    bool escaped = parser->at[0] == '\\' && parser->at[1];
    parser->at += escaped;
    if (!escaped || !isxdigit((unsigned char)*parser->at)) {
        bytes_append(text, parser->at++, 1);
        return;
    }
    char digits[7] = {0};
    for (int i = 0; i < 6 && isxdigit((unsigned char)*parser->at); i++)
        digits[i] = *parser->at++;
    take(parser, " ");
    append_code_point(text, (uint32_t)strtoul(digits, NULL, 16));
}

static bool is_name_start(char c) {
    return isalpha((unsigned char)c) || c == '_' || c == '-' || c == '\\' || c & 0x80;
}

static bool read_name(Parser *parser, Bytes *name) {
    if (!is_name_start(*parser->at)) return fail(parser, INVALID);
    while (is_name_start(*parser->at) || isdigit((unsigned char)*parser->at))
        read_character(parser, name);
    return !name->failed || fail(parser, "is too large");
}

static bool read_value(Parser *parser, Bytes *value) {
    char quote = *parser->at;
    if (quote != '"' && quote != '\'') return read_name(parser, value);
    for (parser->at++; *parser->at && *parser->at != quote;)
        read_character(parser, value);
    return take(parser, (char[]){quote, 0}) || fail(parser, INVALID);
}

static bool read_atoms(Parser *parser, Test *test) {
    Bytes name = {0};
    if (read_name(parser, &name)) {
        test->name_as_written = JS_NewAtom(parser->ctx, name.data);
        bytes_to_lower_case(&name);
        test->name = JS_NewAtom(parser->ctx, name.data);
    }
    bytes_free(&name);
    return (test->name && test->name_as_written) || fail(parser, "is too large");
}

static bool read_attribute(Parser *parser, Test *test) {
    skip_spaces(parser);
    if (!read_atoms(parser, test)) return false;
    skip_spaces(parser);
    if (take(parser, "]")) return true;
    test->comparison = *parser->at;
    if (test->comparison && strchr("~|^$*", test->comparison)) parser->at++;
    if (!take(parser, "=")) return fail(parser, INVALID);
    skip_spaces(parser);
    if (!read_value(parser, &test->value)) return false;
    skip_spaces(parser);
    test->ignores_case = take(parser, "i");
    if (test->ignores_case) bytes_to_lower_case(&test->value);
    return expect_closing(parser, "]");
}

/* Negative if there is none. */
static int read_number(Parser *parser) {
    if (!isdigit((unsigned char)*parser->at)) return -1;
    char *end;
    long number = strtol(parser->at, &end, 10);
    parser->at = end;
    return number < INT32_MAX ? (int)number : INT32_MAX;
}

/* 0 if there is none. */
static int read_sign(Parser *parser) {
    skip_spaces(parser);
    if (take(parser, "-")) return -1;
    return take(parser, "+");
}

/* An+B */
static bool read_position(Parser *parser, Test *test) {
    skip_spaces(parser);
    bool odd = take(parser, "odd");
    if (odd || take(parser, "even")) {
        test->step = 2;
        test->offset = odd;
        return true;
    }
    int sign = read_sign(parser), number = read_number(parser);
    if (take(parser, "n")) {
        test->step = (sign < 0 ? -1 : 1) * (number < 0 ? 1 : number);
        sign = read_sign(parser);
        skip_spaces(parser);
        number = sign ? read_number(parser) : 0;
    }
    test->offset = sign < 0 ? -number : number;
    return number >= 0 || fail(parser, INVALID);
}

static const struct {
    const char *name; /* with a bracket if it takes an argument */
    Test test;
} pseudo_classes[] = {
    {"first-child", {TEST_POSITION, .offset = 1}},
    {"last-child", {TEST_POSITION, .from_end = true, .offset = 1}},
    {"first-of-type", {TEST_POSITION, .of_type = true, .offset = 1}},
    {"last-of-type", {TEST_POSITION, .from_end = true, .of_type = true, .offset = 1}},
    {"nth-child(", {TEST_POSITION}},
    {"nth-last-child(", {TEST_POSITION, .from_end = true}},
    {"nth-of-type(", {TEST_POSITION, .of_type = true}},
    {"nth-last-of-type(", {TEST_POSITION, .from_end = true, .of_type = true}},
    {"only-child", {TEST_ONLY}},
    {"only-of-type", {TEST_ONLY, .of_type = true}},
    {"is(", {TEST_IS}},
    {"where(", {TEST_IS, .is_weightless = true}},
    {"not(", {TEST_NOT}},
    {"has(", {TEST_HAS}},
    {"scope", {TEST_SCOPE}},
    {"root", {TEST_ROOT}},
    {"empty", {TEST_EMPTY}},
};

static Selector *read_list(Parser *parser, bool relative);

/* The standard forbids a :has() within a :has(). Each level would multiply the time by the size of
 * the tree. */
static bool read_has(Parser *parser, Test *test) {
    if (parser->is_in_has) return fail(parser, "has a :has() within a :has()");
    parser->is_in_has = true;
    test->argument = read_list(parser, true);
    parser->is_in_has = false;
    return test->argument && expect_closing(parser, ")");
}

/* What follows the position in :nth-child(2 of .a). Nesting is refused, as it is for :has(). */
static bool read_sibling_filter(Parser *parser, Test *test) {
    skip_spaces(parser);
    if (!test->of_type && strchr(HTML_SPACES, parser->at[-1]) && take(parser, "of")) {
        if (parser->is_in_filter) return fail(parser, "has an 'of' within an 'of'");
        parser->is_in_filter = true;
        test->argument = read_list(parser, false);
        parser->is_in_filter = false;
        if (!test->argument) return false;
    }
    return expect_closing(parser, ")");
}

static bool read_pseudo_class(Parser *parser, Test *test) {
    const char *start = parser->at;
    for (size_t i = 0; i < countof(pseudo_classes); i++) {
        parser->at = start;
        if (!take(parser, pseudo_classes[i].name)) continue;
        bool has_argument = parser->at[-1] == '(';
        if (!has_argument && is_name_start(*parser->at)) continue;
        *test = pseudo_classes[i].test;
        if (!has_argument) return true;
        if (test->kind == TEST_POSITION)
            return read_position(parser, test) && read_sibling_filter(parser, test);
        if (test->kind == TEST_HAS) return read_has(parser, test);
        test->argument = read_list(parser, false);
        return test->argument && expect_closing(parser, ")");
    }
    Bytes name = {0};
    parser->at = start;
    if (is_name_start(*start)) read_name(parser, &name);
    bytes_to_lower_case(&name);
    *test = (Test){TEST_STATE, .state = state_named(bytes_text(&name))};
    bytes_free(&name);
    return test->state ||
           fail(parser, "has a pseudo-class or pseudo-element that gyre does not support");
}

static bool read_simple(Parser *parser, Test *test, bool is_first) {
    if (take(parser, ":")) return read_pseudo_class(parser, test);
    test->kind = TEST_ATTRIBUTE;
    if (take(parser, "[")) return read_attribute(parser, test);
    if (take(parser, ".")) {
        test->name = JS_NewAtom(parser->ctx, "class");
        test->name_as_written = JS_DupAtom(parser->ctx, test->name);
        test->comparison = '~';
        return read_name(parser, &test->value);
    }
    test->kind = TEST_ID;
    if (take(parser, "#")) return read_atoms(parser, test);
    if (!is_first) return fail(parser, INVALID);
    test->kind = take(parser, "*") ? TEST_ANY : TEST_TAG;
    return test->kind == TEST_ANY || read_atoms(parser, test);
}

static Test *add_test(Parser *parser, Selector *selector, TestKind kind) {
    Test *test =
        ++parser->test_count > TEST_LIMIT ? NULL : bytes_extend(&selector->tests, sizeof *test);
    if (test)
        *test = (Test){kind};
    else
        fail(parser, "has more than 1024 parts");
    return test;
}

static bool read_compound(Parser *parser, Selector *selector) {
    for (bool is_first = true;; is_first = false) {
        Test *test = add_test(parser, selector, TEST_ANY);
        if (!test || !read_simple(parser, test, is_first)) return false;
        if (strchr(HTML_SPACES ",)>+~", *parser->at)) return true; /* also at the final NUL */
    }
}

static bool read_combinator(Parser *parser, Selector *selector) {
    TestKind kind = take(parser, ">")   ? TEST_CHILD
                    : take(parser, "+") ? TEST_NEXT_SIBLING
                    : take(parser, "~") ? TEST_LATER_SIBLING
                                        : TEST_DESCENDANT;
    skip_spaces(parser);
    return add_test(parser, selector, kind) != NULL;
}

static bool read_complex(Parser *parser, Selector *selector, bool relative) {
    skip_spaces(parser);
    if (relative && !(add_test(parser, selector, TEST_ANCHOR) && read_combinator(parser, selector)))
        return false;
    while (read_compound(parser, selector)) {
        skip_spaces(parser);
        if (strchr(",)", *parser->at)) return true;
        if (!read_combinator(parser, selector)) break;
    }
    return false;
}

/* Each complex selector comes after a comma, so that the matcher always finds one at its left. */
static Selector *read_list(Parser *parser, bool relative) {
    Selector *selector = js_mallocz(parser->ctx, sizeof *selector);
    bool valid = selector || fail(parser, "is too large");
    if (++parser->nesting > NESTING_LIMIT) valid = fail(parser, "is nested more than 16 deep");
    do {
        valid = valid && add_test(parser, selector, TEST_COMMA) &&
                read_complex(parser, selector, relative);
    } while (valid && take(parser, ","));
    parser->nesting--;
    if (valid) return selector;
    selector_free(JS_GetRuntime(parser->ctx), selector);
    return NULL;
}

static Selector *read_all(Parser *parser, const char *end) {
    Selector *selector = read_list(parser, false);
    if (selector && parser->at == end) return selector;
    selector_free(JS_GetRuntime(parser->ctx), selector);
    fail(parser, INVALID);
    return NULL;
}

Selector *selector_parse(JSContext *ctx, const char *text, size_t size) {
    Parser parser = {ctx, text};
    Selector *selector = read_all(&parser, text + size);
    if (!selector) throw_dom_exception(ctx, "SyntaxError", "'%.200s' %s.", text, parser.problem);
    return selector;
}

Selector *selector_try(JSContext *ctx, const char *text) {
    return read_all(&(Parser){ctx, text}, text + strlen(text));
}

void selector_free(JSRuntime *rt, Selector *selector) {
    if (!selector) return;
    Test *tests = (Test *)selector->tests.data;
    for (size_t i = 0; i < selector->tests.size / sizeof *tests; i++) {
        JS_FreeAtomRT(rt, tests[i].name);
        JS_FreeAtomRT(rt, tests[i].name_as_written);
        bytes_free(&tests[i].value);
        selector_free(rt, tests[i].argument);
    }
    bytes_free(&selector->tests);
    js_free_rt(rt, selector);
}
