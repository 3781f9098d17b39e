/* The cache of `gyre test`: an entry gives the text that was stored under its key, or nothing. The
 * input is that text, and also the damage: its first two bytes pick a place in the entry, and the
 * rest are written there. */
#include <string.h>
#include <unistd.h>

#include "api/runtime.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "fuzz.h"

static const char key[] = "a1", other_key[] = "a2";
static gyre_runtime *runtime;
static Bytes home;

/* Valid until the next call. */
static const char *path_of(const char *folder, const char *name) {
    static Bytes path;
    bytes_truncate(&path, 0);
    bytes_printf(&path, "%s/%s/%s", home.data, folder, name);
    return path.data;
}

static void stop(void) {
    gyre_free(runtime);
    unlink(path_of("gyre/a", key));
    unlink(path_of("gyre/a", other_key));
    rmdir(path_of("gyre", "a"));
    rmdir(path_of("gyre", ""));
    rmdir(home.data);
}

static void start(void) {
    bytes_printf(&home, "%s/gyre-fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    require(mkdtemp(home.data) && setenv("XDG_CACHE_HOME", home.data, true) == 0);
    require(gyre_new(&(gyre_options){.virtual_time = true}, &runtime) == GYRE_OK);
    atexit(stop);
}

static JSValue call_cache(const char *function, const char *name, JSValueConst text) {
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue arguments[] = {JS_NewString(ctx, name), text};
    JSValue result = builtin_call(ctx, "test/adapters/jest/cache_binding", function, 2, arguments);
    JS_FreeValue(ctx, arguments[0]);
    return result;
}

static Bytes read_entry(void) {
    Bytes entry = {0};
    FILE *file = fopen(path_of("gyre/a", key), "rb");
    require(file);
    char piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        bytes_append(&entry, piece, size);
    require(fclose(file) == 0);
    return entry;
}

static void check_entry(const char *name, const Bytes *entry, JSValueConst expected) {
    JSContext *ctx = runtime->agent->engine.ctx;
    FILE *file = fopen(path_of("gyre/a", name), "wb");
    require(file && fwrite(bytes_text(entry), 1, entry->size, file) == entry->size);
    require(fclose(file) == 0);
    JSValue loaded = call_cache("load", name, JS_UNDEFINED);
    require(JS_IsStrictEqual(ctx, loaded, expected));
    JS_FreeValue(ctx, loaded);
}

/* Puts `noise` in place of the bytes from `start` to `end`. */
static void check_damaged(const Bytes *whole, size_t start, size_t end, const Bytes *noise) {
    Bytes entry = {0};
    bytes_append(&entry, whole->data, start);
    bytes_append(&entry, noise->data, noise->size);
    if (end < whole->size) bytes_append(&entry, whole->data + end, whole->size - end);
    if (entry.size != whole->size || memcmp(entry.data, whole->data, entry.size) != 0)
        check_entry(key, &entry, JS_UNDEFINED);
    bytes_free(&entry);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    if (!runtime) start();
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue text = string_from_utf8(ctx, data, size);
    require(JS_IsUndefined(call_cache("store", key, text)));
    Bytes whole = read_entry(), noise = {0};
    check_entry(key, &whole, text);
    check_entry(other_key, &whole, JS_UNDEFINED);

    size_t at = (size_t)(data[0] << 8 | data[1]) % (whole.size + 1);
    check_damaged(&whole, at, whole.size, &noise);
    bytes_append(&noise, data + 2, size - 2);
    check_damaged(&whole, at, at, &noise);
    check_damaged(&whole, at, at + noise.size, &noise);
    bytes_free(&noise);
    bytes_free(&whole);
    JS_FreeValue(ctx, text);
    return 0;
}
