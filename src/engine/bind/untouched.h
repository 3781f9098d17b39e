/* Whether an object could be swapped for a new one without any script being able to tell. */
#ifndef GYRE_ENGINE_BIND_UNTOUCHED_H
#define GYRE_ENGINE_BIND_UNTOUCHED_H

#include <quickjs.h>
#include <stdbool.h>

/* How an object begins in the pinned QuickJS, whose API does not tell of weak references. The case
 * timers-objects-keep-identity fails if a field moves. */
typedef struct ObjectHead {
    int reference_count;
    uint8_t collector_mark;
    uint8_t flags; /* whether it is extensible, among others */
    uint16_t class_id;
    void *collector_links[2];
    uint32_t weak_reference_count;
    const void *shape; /* stands for the prototype and the names of the properties */
} ObjectHead;

/* Whether `object` has no weak references, and is still like `model`: a new object of the same
 * class that no script has seen. */
static inline bool object_is_as_new(JSValueConst object, JSValueConst model) {
    const ObjectHead *head = JS_VALUE_GET_PTR(object);
    const ObjectHead *as_new = JS_VALUE_GET_PTR(model);
    return head->weak_reference_count == 0 && head->shape == as_new->shape &&
           head->flags == as_new->flags;
}

/* Whether it also has no reference but the caller's. */
static inline bool object_is_untouched(JSValueConst object, JSValueConst model) {
    const ObjectHead *head = JS_VALUE_GET_PTR(object);
    return head->reference_count == 1 && object_is_as_new(object, model);
}

#endif
