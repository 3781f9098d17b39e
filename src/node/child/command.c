#include "node/child/command.h"

#include <string.h>

typedef bool ItemReader(JSContext *ctx, JSValueConst value, Command *command, void *target);

/* Leaves the target as it is for `undefined`. */
static bool read_text(JSContext *ctx, JSValueConst value, Command *command, void *target) {
    if (JS_IsUndefined(value)) return true;
    const char *text = JS_ToCString(ctx, value);
    if (!text) return false;
    bytes_append(&command->texts, (const void *)&text, sizeof text);
    if (command->texts.failed) {
        JS_FreeCString(ctx, text);
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    *(const char **)target = text;
    return true;
}

static bool read_integer(JSContext *ctx, JSValueConst value, Command *command, void *target) {
    return JS_IsUndefined(value) || JS_ToInt32(ctx, target, value) == 0;
}

static bool read_property(JSContext *ctx, JSValueConst object, const char *name, ItemReader *read,
                          Command *command, void *target) {
    JSValue value = JS_GetPropertyStr(ctx, object, name);
    bool done = !JS_IsException(value) && read(ctx, value, command, target);
    JS_FreeValue(ctx, value);
    return done;
}

/* Fills `list` with an item of `size` bytes for each element, and then one that is all zeroes. */
static bool read_list(JSContext *ctx, JSValueConst array, ItemReader *read, size_t size,
                      Command *command, Bytes *list) {
    int length = 0;
    if (!read_property(ctx, array, "length", read_integer, command, &length)) return false;
    char *items = bytes_extend(list, ((size_t)length + 1) * size);
    if (!items) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    memset(items, 0, list->size);
    bool done = true;
    for (int i = 0; done && i < length; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, array, (uint32_t)i);
        done = !JS_IsException(value) && read(ctx, value, command, items + (size_t)i * size);
        JS_FreeValue(ctx, value);
    }
    return done;
}

static bool read_texts(JSContext *ctx, JSValueConst array, Command *command, void *list) {
    return read_list(ctx, array, read_text, sizeof(char *), command, list);
}

static bool read_descriptors(JSContext *ctx, JSValueConst array, Command *command, void *list) {
    return read_list(ctx, array, read_integer, sizeof(int), command, list);
}

bool command_read(JSContext *ctx, JSValueConst object, Command *command) {
    ChildCommand *child = &command->child;
    int detached = 0;
    child->user = child->group = -1;
    const struct {
        const char *name;
        ItemReader *read;
        void *target;
    } fields[] = {
        {"file", read_text, (void *)&child->file},
        {"cwd", read_text, (void *)&child->folder},
        {"args", read_texts, &command->words},
        {"environment", read_texts, &command->environment},
        {"descriptors", read_descriptors, &command->descriptors},
        {"detached", read_integer, &detached},
        {"uid", read_integer, &child->user},
        {"gid", read_integer, &child->group},
    };
    for (size_t i = 0; i < countof(fields); i++)
        if (!read_property(ctx, object, fields[i].name, fields[i].read, command, fields[i].target))
            return false;

    child->arguments = (char **)command->words.data;
    child->environment = (char **)command->environment.data;
    child->descriptors = (int *)command->descriptors.data;
    child->descriptor_count = (int)(command->descriptors.size / sizeof(int)) - 1;
    child->is_detached = detached;
    return true;
}

void command_free(JSContext *ctx, Command *command) {
    const char **texts = (const char **)command->texts.data;
    for (size_t i = 0; i < command->texts.size / sizeof *texts; i++)
        JS_FreeCString(ctx, texts[i]);
    bytes_free(&command->texts);
    bytes_free(&command->words);
    bytes_free(&command->environment);
    bytes_free(&command->descriptors);
    bytes_free(&command->pipes);
}
