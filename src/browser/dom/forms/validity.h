/* Whether a control's value keeps its constraints. Nothing here runs script. */
#ifndef GYRE_BROWSER_DOM_FORMS_VALIDITY_H
#define GYRE_BROWSER_DOM_FORMS_VALIDITY_H

#include "browser/dom/node.h"

/* In the order of FAULTS in validation.js. */
typedef enum Fault {
    FAULT_CUSTOM = 1 << 0,
    FAULT_BAD_INPUT = 1 << 1,
    FAULT_MISSING = 1 << 2,
    FAULT_TYPE = 1 << 3,
    FAULT_PATTERN = 1 << 4,
    FAULT_TOO_LONG = 1 << 5,
    FAULT_TOO_SHORT = 1 << 6,
    FAULT_UNDERFLOW = 1 << 7,
    FAULT_OVERFLOW = 1 << 8,
    FAULT_STEP = 1 << 9
} Fault;

bool control_will_validate(JSContext *ctx, DomNode *element);
/* Of Fault. */
unsigned control_faults(JSContext *ctx, DomNode *element);
/* A control with a fault that counts, or a form or a fieldset that has one. */
bool element_is_invalid(JSContext *ctx, DomNode *element);

#endif
