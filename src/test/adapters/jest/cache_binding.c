/* Texts that take long to make, kept in the user's cache folder. A test's own writes last only as
 * long as its run, so these go to the disk itself. Any failure here is just a miss. */
#include <errno.h>
#include <stdlib.h>

#include "base/hash.h"
#include "engine/bind/values.h"
#include "platform/platform.h"

/* An entry lies in the folder that has the first digit of its key, so there are 16 of these. */
enum {
    FOLDER_LIMIT = 16 << 20
};

/* An entry is this checksum, and then the text. So one that is half written, or that has come to
 * lie under another key, is never used. */
typedef uint64_t Checksum;

static Checksum checksum_of(const char *key, const char *text, size_t size) {
    return hash_bytes(key, strlen(key)) - hash_bytes(text, size);
}

static Files *disk_of(JSContext *ctx) {
    return platform_of(loop_of(ctx))->files->disk;
}

/* False if the user has no cache folder. */
static bool append_folder(Bytes *path, const char *key) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && cache[0] == '/')
        bytes_printf(path, "%s/gyre/%c/", cache, key[0]);
    else if (home && home[0] == '/')
        bytes_printf(path, "%s/.cache/gyre/%c/", home, key[0]);
    return path->size > 0 && !path->failed;
}

static void make_folders(Files *disk, char *folder) {
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        disk->mkdir(disk, folder, S_IRWXU);
        *slash = '/';
    }
}

/* Removes the entries that do not fit into `room` bytes. */
static void trim_folder(Files *disk, Bytes *folder, uint64_t room) {
    Bytes listing = {0};
    size_t folder_size = folder->size;
    if (disk->list(disk, FILE_AT(folder->data), &listing) < 0) bytes_truncate(&listing, 0);
    for (const char *name = NULL; (name = listing_next(&listing, name));) {
        FileStatus status;
        bytes_append_text(folder, name);
        if (!folder->failed && disk->stat(disk, LINK_AT(folder->data), &status) == 0) {
            if (status.size <= room)
                room -= status.size;
            else
                disk->unlink(disk, folder->data);
        }
        bytes_truncate(folder, folder_size);
    }
    bytes_free(&listing);
}

static void write_entry(Files *disk, const char *key, const char *text, size_t size) {
    Bytes path = {0};
    Checksum checksum = checksum_of(key, text, size);
    if (size <= FOLDER_LIMIT - sizeof checksum && append_folder(&path, key)) {
        make_folders(disk, path.data);
        trim_folder(disk, &path, FOLDER_LIMIT - sizeof checksum - size);
        bytes_append_text(&path, key);
        int flags = O_WRONLY | O_CREAT | O_TRUNC;
        int fd = path.failed ? -ENOMEM : disk->open(disk, path.data, flags, S_IRUSR | S_IWUSR);
        if (fd >= 0) {
            disk->write(disk, fd, &checksum, sizeof checksum, FILE_OWN_POSITION);
            disk->write(disk, fd, text, size, FILE_OWN_POSITION);
            disk->close(disk, fd);
        }
    }
    bytes_free(&path);
}

static JSValue text_of_entry(JSContext *ctx, const char *key, const Bytes *entry) {
    if (entry->failed || entry->size < sizeof(Checksum)) return JS_UNDEFINED;
    const char *text = entry->data + sizeof(Checksum);
    size_t size = entry->size - sizeof(Checksum);
    Checksum checksum = checksum_of(key, text, size);
    bool is_whole = memcmp(entry->data, &checksum, sizeof checksum) == 0;
    return is_whole ? JS_NewStringLen(ctx, text, size) : JS_UNDEFINED;
}

static JSValue load(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *key = JS_ToCString(ctx, argv[0]);
    if (!key) return JS_EXCEPTION;
    Files *disk = disk_of(ctx);
    Bytes path = {0}, entry = {0};
    if (disk && append_folder(&path, key)) {
        bytes_append_text(&path, key);
        if (!path.failed) files_read_all(disk, path.data, &entry);
    }
    JSValue text = text_of_entry(ctx, key, &entry);
    bytes_free(&entry);
    bytes_free(&path);
    JS_FreeCString(ctx, key);
    return text;
}

static JSValue store(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const char *key = JS_ToCString(ctx, argv[0]);
    const char *text = key ? JS_ToCStringLen(ctx, &size, argv[1]) : NULL;
    JSValue result = text ? JS_UNDEFINED : JS_EXCEPTION;
    if (text && disk_of(ctx)) write_entry(disk_of(ctx), key, text, size);
    JS_FreeCString(ctx, text);
    JS_FreeCString(ctx, key);
    return result;
}

static const JSCFunctionListEntry cache_functions[] = {
    JS_CFUNC_DEF("load", 1, load),
    JS_CFUNC_DEF("store", 2, store),
};

JSValue cache_binding(JSContext *ctx) {
    return object_with(ctx, cache_functions, countof(cache_functions));
}
