/* A handle is a script's object that stands for a stream, a child process or a watcher. It is not
 * collected while that is open, and script hears of events through calls of its methods. */
#ifndef GYRE_NODE_HANDLE_H
#define GYRE_NODE_HANDLE_H

#include "engine/bind/objects.h"

typedef struct Handle Handle;

typedef struct HandleType {
    const char *name;
    size_t size; /* of a struct that begins with a Handle */
    SharedClassId *class_id;
    /* Gives back what the handle holds. Called once, by close() or when the runtime is freed. */
    void (*release)(Handle *handle);
    void (*set_referenced)(Handle *handle, bool referenced);
    const char *resource_type; /* for async_hooks; NULL if the maker calls handle_announce() */
} HandleType;

struct Handle {
    Link link;
    const HandleType *type;
    JSContext *ctx;
    JSValue object; /* a counted reference, until the handle has closed */
    JSValue scope;  /* see async/scope.h */
    Task closing;
    bool open;
};

/* Defines a class whose objects have these members, and also close(), ref() and unref(). `onclose`
 * is called in the close phase. */
bool handle_class_define(JSContext *ctx, const HandleType *type,
                         const JSCFunctionListEntry *members, size_t count);
/* Open, and otherwise zeroed. NULL with an exception pending. */
void *handle_new(JSContext *ctx, const HandleType *type);
/* Tells async_hooks of the handle, by Node's name for its type. */
void handle_announce(Handle *handle, const char *resource_type);
/* Closes and frees a handle that script has not seen, without `onclose`. */
void handle_discard(Handle *handle);
/* For script: a new handle's object; or, if starting it has failed, the negative `status`. */
JSValue handle_or_failure(Handle *handle, int status);
/* NULL unless `object` is an open handle of that type. */
void *handle_of(JSValueConst object, const HandleType *type);

/* Inside a task: calls the object's method, if it has one, and reports what that throws. If the
 * method returns a function, the microtasks run and then that function is called, and so on.
 *
 * Consumes the arguments. If the last is JS_EXCEPTION, that is reported and nothing is called. */
void handle_call(Handle *handle, const char *method, int argc, JSValue *argv);

#endif
