/* Slow work, which runs on the thread pool if script gives a callback, and otherwise at once. */
#ifndef GYRE_WEB_CRYPTO_WORK_H
#define GYRE_WEB_CRYPTO_WORK_H

#include "web/crypto/libcrypto.h"

typedef struct Work Work;

typedef struct WorkType {
    size_t size;             /* of a struct that begins with a Work */
    bool (*run)(Work *work); /* on any thread; false if OpenSSL refused */
    JSValue (*result)(JSContext *ctx, Work *work);
    void (*release)(Work *work);
} WorkType;

struct Work {
    Operation operation;
    const WorkType *type;
    const Libcrypto *lib;
    JSValue callback;
    bool succeeded;
    unsigned long error;
};

/* The rest of the struct is zero. NULL with an exception pending. */
void *work_new(JSContext *ctx, const WorkType *type, JSValueConst callback);
/* Consumes `work`. Unless it `is_ready`, an exception is pending, and this only frees it. The
 * callback gets an error or null, and the result. The labels are static. */
JSValue work_start(JSContext *ctx, Work *work, bool is_ready, const char *label,
                   const char *blocking_label);

#endif
