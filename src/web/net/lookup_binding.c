/* Looking a host's name up, off the loop's thread. */
#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "platform/address.h"
#include "platform/lookup.h"

typedef struct Lookup {
    Operation operation;
    JSValue callback;
    Loop *loop;
    NameQuery query;
    Bytes addresses;
    int status;
    char name[];
} Lookup;

static void resolve(Operation *operation) {
    Lookup *lookup = container_of(operation, Lookup, operation);
    Loop *loop = lookup->loop;
    lookup->status = platform_of(loop)->look_up(loop, &lookup->query, &lookup->addresses);
}

static JSValue list_addresses(JSContext *ctx, const Bytes *addresses) {
    JSValue list = JS_NewArray(ctx);
    uint32_t count = 0;
    for (size_t at = 0; at < addresses->size; at += strlen(addresses->data + at) + 1)
        array_put(ctx, &list, count++, JS_NewString(ctx, addresses->data + at));
    return list;
}

static void free_lookup(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    bytes_free(&lookup->addresses);
    JS_FreeValue(engine_of_loop(loop)->ctx, lookup->callback);
    free(lookup);
}

static void answer(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    Engine *engine = engine_of_loop(loop);
    wait_end(loop, &lookup->operation.source.wait);
    JSValue results[] = {JS_NewInt32(engine->ctx, lookup->status),
                         list_addresses(engine->ctx, &lookup->addresses)};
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
    lookup->loop = loop_of(ctx);
    lookup->query = (NameQuery){lookup->name, version, flags};
    lookup->operation.is_slow = true;
    lookup->operation.effect = resolve;
    task_init(&lookup->operation.task, &lookup_task);
    operation_submit(loop_of(ctx), &lookup->operation, WAIT_LOOKUP, "dns.lookup");
    return JS_UNDEFINED;
}

static JSValue ip_version(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, argv[0]);
    if (!text) return JS_EXCEPTION;
    SocketAddress address;
    bool is_numeric = strlen(text) == size && address_from_host(text, 0, &address);
    JS_FreeCString(ctx, text);
    return JS_NewInt32(ctx, is_numeric ? address_version(&address) : 0);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("lookup", 4, start_lookup),
    JS_CFUNC_DEF("ipVersion", 1, ip_version),
    JS_PROP_INT32_DEF("ADDRCONFIG", LOOKUP_ADDRCONFIG, 0),
    JS_PROP_INT32_DEF("ALL", LOOKUP_ALL, 0),
    JS_PROP_INT32_DEF("V4MAPPED", LOOKUP_V4MAPPED, 0),
};

JSValue lookup_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
