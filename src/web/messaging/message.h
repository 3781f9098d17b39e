/* From a value to a message and back: structured clone, with transfer and the platform's objects.
 * Functions that fail leave an exception pending. */
#ifndef GYRE_WEB_MESSAGING_MESSAGE_H
#define GYRE_WEB_MESSAGING_MESSAGE_H

#include "web/messaging/endpoint.h"

/* `transfer` is an array or undefined; `sender` may be NULL. A browser's errors name `api`, as in
 * "'postMessage' on 'Window'". Nothing is detached unless the whole succeeds. */
Message *message_new(JSContext *ctx, JSValueConst value, JSValueConst transfer, const Port *sender,
                     const char *api);

/* Consumes `message`. If it carries ports, and `ports` is not NULL, that gets an array of them. */
JSValue message_open(JSContext *ctx, Message *message, JSValue *ports);

#endif
