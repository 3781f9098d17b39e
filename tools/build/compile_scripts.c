/* Compiles each script to the engine's bytecode, without its text, in a file NAME.bytecode.
 *   compile_scripts NAME... */
#include <quickjs.h>
#include <stdio.h>
#include <stdlib.h>

/* For free(); NULL on failure. A script has no NUL. */
static char *read_text(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    if (!file) return NULL;
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    *size = (size_t)length;
    if (length >= 0) return text;
    free(text);
    return NULL;
}

static bool write_bytecode(const char *name, const uint8_t *bytecode, size_t size) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s.bytecode", name);
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written = fwrite(bytecode, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static void print_exception(JSContext *ctx) {
    JSValue error = JS_GetException(ctx);
    JSValue parts[] = {error, JS_GetPropertyStr(ctx, error, "stack")};
    for (int i = 0; i < 2; i++) {
        const char *text = JS_ToCString(ctx, parts[i]);
        fprintf(stderr, "%s\n", text ? text : "");
        JS_FreeCString(ctx, text);
        JS_FreeValue(ctx, parts[i]);
    }
}

static bool compile(JSContext *ctx, const char *name) {
    size_t size;
    char *text = read_text(name, &size);
    if (!text) return false;
    JSValue code = JS_Eval(ctx, text, size, name, JS_EVAL_FLAG_COMPILE_ONLY);
    free(text);
    int flags = JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE;
    uint8_t *bytecode = JS_IsException(code) ? NULL : JS_WriteObject(ctx, &size, code, flags);
    if (!bytecode) print_exception(ctx);
    bool written = bytecode && write_bytecode(name, bytecode, size);
    js_free(ctx, bytecode);
    JS_FreeValue(ctx, code);
    return written;
}

int main(int argc, char **argv) {
    JSRuntime *rt = JS_NewRuntime();
    JSContext *ctx = rt ? JS_NewContext(rt) : NULL;
    if (!ctx) return EXIT_FAILURE;
    JS_SetMaxStackSize(rt, 0);
    int next = 1;
    while (next < argc && compile(ctx, argv[next]))
        next++;
    if (next < argc) fprintf(stderr, "compile_scripts: could not compile %s\n", argv[next]);
    JS_FreeContext(ctx);
    JS_FreeRuntime(rt);
    return next < argc ? EXIT_FAILURE : EXIT_SUCCESS;
}
