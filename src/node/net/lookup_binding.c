/* getaddrinfo(), off the loop's thread. */
#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/objects.h"

typedef struct Lookup {
    Operation operation;
    JSValue callback;
    struct addrinfo hints, *addresses;
    int status;
    char name[];
} Lookup;

static void resolve(Operation *operation) {
    Lookup *lookup = container_of(operation, Lookup, operation);
    lookup->status = getaddrinfo(lookup->name, NULL, &lookup->hints, &lookup->addresses);
}

static int libuv_code(int status) {
    switch (status) {
    case 0:
        return 0;
    case EAI_NONAME:
        return UV_EAI_NONAME;
    case EAI_NODATA:
        return UV_EAI_NODATA;
    case EAI_AGAIN:
        return UV_EAI_AGAIN;
    case EAI_ADDRFAMILY:
        return UV_EAI_ADDRFAMILY;
    case EAI_BADFLAGS:
        return UV_EAI_BADFLAGS;
    case EAI_MEMORY:
        return UV_EAI_MEMORY;
    default:
        return UV_EAI_FAIL;
    }
}

static JSValue list_addresses(JSContext *ctx, const struct addrinfo *entry) {
    JSValue list = JS_NewArray(ctx);
    for (uint32_t count = 0; entry; entry = entry->ai_next) {
        char host[INET6_ADDRSTRLEN];
        if (uv_ip_name(entry->ai_addr, host, sizeof host) == 0)
            array_put(ctx, &list, count++, JS_NewString(ctx, host));
    }
    return list;
}

static void free_lookup(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    if (lookup->addresses) freeaddrinfo(lookup->addresses);
    JS_FreeValue(engine_of_loop(loop)->ctx, lookup->callback);
    free(lookup);
}

static void answer(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    Engine *engine = engine_of_loop(loop);
    wait_end(loop, &lookup->operation.source.wait);
    JSValue results[] = {JS_NewInt32(engine->ctx, libuv_code(lookup->status)),
                         list_addresses(engine->ctx, lookup->addresses)};
    call_with_results(engine->ctx, lookup->callback, JS_UNDEFINED, countof(results), results);
    free_lookup(task, loop);
}

static const TaskType lookup_task = {"dns.lookup", answer, free_lookup};

static JSValue start_lookup(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int version, flags;
    if (!agent_require_access(ctx, ACCESS_NETWORK, "dns.lookup") ||
        JS_ToInt32(ctx, &version, argv[1]) || JS_ToInt32(ctx, &flags, argv[2]))
        return JS_EXCEPTION;
    size_t size;
    const char *name = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!name) return JS_EXCEPTION;
    Lookup *lookup = calloc(1, sizeof *lookup + size + 1);
    if (lookup) memcpy(lookup->name, name, size);
    JS_FreeCString(ctx, name);
    if (!lookup) return JS_ThrowOutOfMemory(ctx);

    lookup->callback = JS_DupValue(ctx, argv[3]);
    lookup->hints.ai_family = version == 4 ? AF_INET : version == 6 ? AF_INET6 : AF_UNSPEC;
    lookup->hints.ai_socktype = SOCK_STREAM;
    lookup->hints.ai_flags = flags;
    lookup->operation.effect = resolve;
    task_init(&lookup->operation.task, &lookup_task);
    operation_submit(loop_of(ctx), &lookup->operation, WAIT_LOOKUP, "dns.lookup");
    return JS_UNDEFINED;
}

static JSValue ip_version(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!text) return JS_EXCEPTION;
    struct in6_addr address;
    int version = 0;
    if (strlen(text) == size && uv_inet_pton(AF_INET, text, &address) == 0) version = 4;
    if (strlen(text) == size && uv_inet_pton(AF_INET6, text, &address) == 0) version = 6;
    JS_FreeCString(ctx, text);
    return JS_NewInt32(ctx, version);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("lookup", 4, start_lookup),           JS_CFUNC_DEF("ipVersion", 1, ip_version),
    JS_PROP_INT32_DEF("ADDRCONFIG", AI_ADDRCONFIG, 0), JS_PROP_INT32_DEF("ALL", AI_ALL, 0),
    JS_PROP_INT32_DEF("V4MAPPED", AI_V4MAPPED, 0),
};

JSValue lookup_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
