/* A call from script into ICU. What every such call needs is done here: loading the library,
 * converting the arguments, sizing the result, and turning a bad status into an exception. */
#ifndef GYRE_INTL_CALL_H
#define GYRE_INTL_CALL_H

#include "intl/icu.h"

typedef struct IcuArgument {
    JSValueConst value;
    union {
        const char *name;  /* 'n': a C string; 'l': ICU's name for a language tag */
        const UChar *text; /* 't': `length` units of UTF-16 */
        double number;     /* 'd' */
        int32_t integer;   /* 'i', which a boolean also is */
        void *object;      /* 'o': what icu_object() wrapped */
    };                     /* 'v' has only the value */
    int32_t length;
} IcuArgument;

typedef struct IcuCall {
    JSContext *ctx;
    const Icu *icu;
    /* ICU's functions do nothing once this is a failure, so it is checked once, at the end. */
    UErrorCode status;
    IcuArgument arg[5];
    char locale[512];

    UChar *text; /* see icu_wants_text() */
    int32_t length, capacity;
    UChar short_text[128];
} IcuCall;

typedef struct IcuFunction {
    const char *name;
    const char *parameters; /* a letter for each, as in IcuArgument */
    JSValue (*run)(IcuCall *call);
} IcuFunction;

/* The exports of a binding. `functions` is static. */
JSValue icu_binding(JSContext *ctx, const IcuFunction *functions, size_t count);

/* ICU writes text into the caller's buffer, and asks for a larger one if it must:
 *
 *     while (icu_wants_text(call))
 *         call->length = icu->function(..., ICU_TEXT(call));
 *     return icu_text(call);
 */
bool icu_wants_text(IcuCall *call);
#define ICU_TEXT(call) (call)->text, (call)->capacity, &(call)->status
JSValue icu_text(IcuCall *call);

/* Gives script an object to hold, which is closed when script lets go of it. */
JSValue icu_object(IcuCall *call, void *object, void (*close)(void *));
#define ICU_OBJECT(call, object, close) icu_object(call, object, (void (*)(void *))(close))

/* An array of strings. Closes `names`. */
JSValue icu_names(IcuCall *call, UEnumeration *names);

#endif
