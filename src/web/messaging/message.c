#include "web/messaging/message.h"

#include <stdlib.h>

#include "engine/bind/builtins.h"
#include "engine/bind/classes.h"
#include "engine/bind/values.h"
#include "web/dom_exception.h"
#include "web/messaging/marks.h"
#include "web/messaging/port.h"

#define PLATFORM_OBJECTS "web/messaging/platform_objects"
#define TRANSFERS "web/messaging/transfers"

/* Writing */

typedef struct Packer {
    CloneDelegate delegate;
    JSContext *ctx;
    const char *api;
    const Port *sender;
    Bytes transferred; /* of JSValue */
    Table places;      /* from the address of each of those to the ports up to it, plus one */
    uint32_t port_count, listed_port_count;
    JSValue others; /* a Transfers, once the list has had an entry that is no buffer and no port */
} Packer;

/* What is wrong with an entry of the transfer list: as Node says it, and as Chromium does. */
typedef struct Fault {
    const char *node, *subject, *predicate;
} Fault;

static const Fault not_transferable = {"Found invalid value in transferList.", "Value",
                                       "does not have a transferable type."};
static const Fault detached_buffer = {"Cannot transfer object of unsupported type.", "ArrayBuffer",
                                      "is already detached."};
static const Fault repeated_buffer = {"Transfer list contains duplicate ArrayBuffer", "ArrayBuffer",
                                      "is a duplicate of an earlier ArrayBuffer."};
static const Fault repeated_port = {"Transfer list contains duplicate MessagePort", "Message port",
                                    "is a duplicate of an earlier port."};
static const Fault source_port = {"Transfer list contains source port", "Port",
                                  "contains the source port."};
static const Fault closed_port = {"MessagePort in transfer list is already detached", "Port",
                                  "is already neutered."};

static void refuse(JSContext *ctx, CloneDelegate *delegate, const char *reason) {
    const char *api = container_of(delegate, Packer, delegate)->api;
    if (!web_rules(ctx)->has_error_codes)
        throw_dom_exception(ctx, "DataCloneError", "Failed to execute %s: %s", api, reason);
    else
        throw_dom_exception(ctx, "DataCloneError", "%s", reason);
}

static bool refuse_entry(Packer *packer, const Fault *fault, size_t index) {
    Bytes reason = {0};
    bytes_printf(&reason, "%s at index %zu %s", fault->subject, index, fault->predicate);
    refuse(packer->ctx, &packer->delegate,
           !web_rules(packer->ctx)->has_error_codes ? bytes_text(&reason) : fault->node);
    bytes_free(&reason);
    return false;
}

static uint64_t address_of(JSValueConst object) {
    return (uintptr_t)JS_VALUE_GET_PTR(object);
}

static bool leaves_ports_alone(const Packer *packer) {
    return packer->sender && packer->sender->closing &&
           port_rules(packer->ctx)->tolerates_closed_ports;
}

/* NULL if `entry` can be transferred now. */
static const Fault *find_fault(Packer *packer, JSValueConst entry) {
    JSContext *ctx = packer->ctx;
    if (mark_is_set(ctx, entry, MARK_UNTRANSFERABLE)) return &detached_buffer;
    if (JS_GetClassID(entry) == JS_CLASS_ARRAY_BUFFER) {
        size_t size;
        if (JS_GetArrayBuffer(ctx, &size, entry)) return NULL;
        discard_exception(ctx);
        return &detached_buffer;
    }
    const Port *port = port_of(ctx, entry);
    if (!port) return &not_transferable;
    if (leaves_ports_alone(packer)) return NULL;
    if (port == packer->sender) return &source_port;
    bool is_gone = port_rules(ctx)->tolerates_closed_ports ? port->transferred : port->closing;
    return is_gone ? &closed_port : NULL;
}

static JSValue *transferred(const Packer *packer, size_t *count) {
    *count = packer->transferred.size / sizeof(JSValue);
    return (JSValue *)packer->transferred.data;
}

static bool add_other(Packer *packer, JSValueConst entry, uint32_t index) {
    JSContext *ctx = packer->ctx;
    if (JS_IsUndefined(packer->others))
        packer->others = builtin_call(ctx, TRANSFERS, "begin", 0, NULL);
    if (JS_IsException(packer->others)) return false;
    JSValue is_added = object_invoke(ctx, packer->others, "add", 1, &entry);
    if (JS_IsException(is_added)) return false;
    return JS_ToBool(ctx, is_added) || refuse_entry(packer, &not_transferable, index);
}

static bool add_entry(Packer *packer, JSValueConst entry, uint32_t index) {
    JSContext *ctx = packer->ctx;
    const Fault *fault = find_fault(packer, entry);
    if (fault == &not_transferable) return add_other(packer, entry, index);
    bool is_port = port_of(ctx, entry) != NULL;
    if (!fault && table_get(&packer->places, address_of(entry)))
        fault = is_port ? &repeated_port : &repeated_buffer;
    if (fault) return refuse_entry(packer, fault, index);

    JSValue *slot = bytes_extend(&packer->transferred, sizeof *slot);
    if (slot) *slot = JS_DupValue(ctx, entry);
    uintptr_t place = packer->port_count + 1;
    packer->port_count += is_port;
    if (slot && table_put(&packer->places, address_of(entry), (void *)place)) return true;
    JS_ThrowOutOfMemory(ctx);
    return false;
}

static bool read_transfer_list(Packer *packer, JSValueConst list) {
    JSContext *ctx = packer->ctx;
    uint32_t length;
    if (JS_IsUndefined(list)) return true;
    bool ok = array_length(ctx, list, &length);
    for (uint32_t i = 0; ok && i < length; i++) {
        JSValue entry = JS_GetPropertyUint32(ctx, list, i);
        ok = !JS_IsException(entry) && add_entry(packer, entry, i);
        JS_FreeValue(ctx, entry);
    }
    return ok;
}

/* The ports that stand for streams follow those of the list. */
static bool add_ports_of_others(Packer *packer) {
    JSContext *ctx = packer->ctx;
    packer->listed_port_count = packer->port_count;
    if (JS_IsUndefined(packer->others)) return true;
    JSValue place = JS_NewUint32(ctx, packer->port_count);
    JSValue ports = object_invoke(ctx, packer->others, "openPorts", 1, &place);
    bool ok = !JS_IsException(ports) && read_transfer_list(packer, ports);
    JS_FreeValue(ctx, ports);
    return ok;
}

static bool detach_others(Packer *packer) {
    return JS_IsUndefined(packer->others) ||
           !JS_IsException(object_invoke(packer->ctx, packer->others, "detach", 0, NULL));
}

/* In a clone, a port is an array of one number: its index among the message's ports. */
static JSValue pack_port(Packer *packer, JSValueConst port) {
    JSContext *ctx = packer->ctx;
    uintptr_t place = (uintptr_t)table_get(&packer->places, address_of(port));
    if (!place) {
        refuse(
            ctx, &packer->delegate,
            !web_rules(ctx)->has_error_codes
                ? "A MessagePort could not be cloned because it was not transferred."
                : "Object that needs transfer was found in message but not listed in transferList");
        return JS_EXCEPTION;
    }
    JSValue parts = JS_NewArray(ctx);
    array_put(ctx, &parts, 0, JS_NewUint32(ctx, place - 1));
    return parts;
}

static JSValue pack(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    Packer *packer = container_of(delegate, Packer, delegate);
    if (port_of(ctx, object)) return pack_port(packer, object);
    if (!JS_IsUndefined(packer->others)) {
        JSValue parts = object_invoke(ctx, packer->others, "partsOf", 1, &object);
        if (!JS_IsUndefined(parts)) return parts;
    }
    bool is_platforms = may_be_platform_object(ctx, object);
    if ((is_platforms || JS_GetClassID(object) == JS_CLASS_OBJECT) &&
        mark_is_set(ctx, object, MARK_UNCLONEABLE)) {
        refuse(ctx, delegate, "Cannot clone object of unsupported type.");
        return JS_EXCEPTION;
    }
    if (!is_platforms) return JS_UNDEFINED;

    JSValue parts = builtin_call(ctx, PLATFORM_OBJECTS, "pack", 1, &object);
    if (!JS_IsString(parts)) return parts;
    const char *reason = JS_ToCString(ctx, parts);
    if (reason) refuse(ctx, delegate, reason);
    JS_FreeCString(ctx, reason);
    JS_FreeValue(ctx, parts);
    return JS_EXCEPTION;
}

/* Detaches all that is transferred. A buffer's bytes have already been copied into the clone: they
 * cannot be moved, since each engine has its own heap. */
static bool detach_all(Packer *packer, Message *message) {
    size_t count;
    JSValue *entries = transferred(packer, &count);
    /* The list is checked again, since a getter may have closed or detached an entry during the
     * cloning. */
    for (size_t i = 0; i < count; i++) {
        const Fault *fault = find_fault(packer, entries[i]);
        if (fault) return refuse_entry(packer, fault, i);
    }
    for (size_t i = 0; i < count; i++) {
        Port *port = port_of(packer->ctx, entries[i]);
        if (!port)
            JS_DetachArrayBuffer(packer->ctx, entries[i]);
        else if (!leaves_ports_alone(packer))
            message->endpoints[message->endpoint_count++] = port_surrender(port);
    }
    message->listed_count = packer->listed_port_count;
    return detach_others(packer);
}

static Message *message_allocate(JSContext *ctx, uint32_t port_count) {
    Cluster *cluster = cluster_of(ctx);
    Message *message = cluster ? malloc(sizeof *message + port_count * sizeof(Endpoint *)) : NULL;
    if (message)
        *message = (Message){.cluster = cluster};
    else
        JS_ThrowOutOfMemory(ctx);
    return message;
}

Message *message_new(JSContext *ctx, JSValueConst value, JSValueConst transfer, const Port *sender,
                     const char *api) {
    Packer packer = {{.pack = pack, .refuse = refuse}, ctx, api, sender, .others = JS_UNDEFINED};
    bool is_listed = read_transfer_list(&packer, transfer) && add_ports_of_others(&packer);
    Message *message = is_listed ? message_allocate(ctx, packer.port_count) : NULL;
    if (message && !(clone_write(ctx, &message->clone, value, &packer.delegate) &&
                     detach_all(&packer, message))) {
        message_free(agent_of(ctx), message);
        message = NULL;
    }
    if (message && message->clone.shared.size)
        loop_tell_strategy(loop_of(ctx), NOTE_UNVARIED, "memory that threads share");
    size_t count;
    JSValue *entries = transferred(&packer, &count);
    while (count > 0)
        JS_FreeValue(ctx, entries[--count]);
    JS_FreeValue(ctx, packer.others);
    bytes_free(&packer.transferred);
    table_free(&packer.places);
    return message;
}

/* Reading */

typedef struct Unpacker {
    CloneDelegate delegate;
    JSValue ports;
} Unpacker;

static JSValue unpack(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts) {
    JSValueConst ports = container_of(delegate, Unpacker, delegate)->ports;
    JSValue first = JS_GetPropertyUint32(ctx, parts, 0);
    if (JS_VALUE_GET_TAG(first) == JS_TAG_INT)
        return JS_GetPropertyUint32(ctx, ports, JS_VALUE_GET_INT(first));
    JS_FreeValue(ctx, first);
    return builtin_call(ctx, PLATFORM_OBJECTS, "unpack", 2, (JSValueConst[]){parts, ports});
}

static JSValue adopt_ports(JSContext *ctx, Message *message) {
    JSValue ports = JS_NewArray(ctx);
    for (uint32_t i = 0; !JS_IsException(ports) && i < message->endpoint_count; i++) {
        array_put(ctx, &ports, i, port_new(ctx, message->endpoints[i]));
        message->endpoints[i] = NULL;
    }
    return ports;
}

JSValue message_open(JSContext *ctx, Message *message, JSValue *ports) {
    Unpacker unpacker = {{.unpack = unpack}, JS_UNDEFINED};
    if (message->endpoint_count > 0) unpacker.ports = adopt_ports(ctx, message);
    JSValue value = JS_IsException(unpacker.ports)
                        ? JS_EXCEPTION
                        : clone_read(ctx, &message->clone, &unpacker.delegate);
    if (!JS_IsException(value) && message->listed_count < message->endpoint_count)
        JS_SetLength(ctx, unpacker.ports, message->listed_count);
    if (ports && !JS_IsException(value))
        *ports = unpacker.ports;
    else
        JS_FreeValue(ctx, unpacker.ports);
    message_free(agent_of(ctx), message);
    return value;
}
