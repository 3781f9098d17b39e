/* MutationRecord: what a MutationObserver is told of one change. */
#ifndef GYRE_BROWSER_DOM_MUTATION_RECORD_H
#define GYRE_BROWSER_DOM_MUTATION_RECORD_H

#include "browser/dom/collection.h"
#include "browser/dom/registration.h"

typedef struct Mutation {
    const char *type; /* static */
    Watch watch, old_value_watch;
    DomNode *target;
    JSAtom attribute;
    JSValueConst old_value;
    NodeRun added, removed;
    DomNode *previous, *next;
} Mutation;

extern const Interface mutation_record_interface;

JSValue mutation_record_new(JSContext *ctx, const Mutation *mutation, bool with_old_value);

#endif
