#include "intl/call.h"

#include "engine/bind/objects.h"

typedef struct Wrapped {
    void *object;
    void (*close)(void *);
} Wrapped;

static SharedClassId wrapped_class;

static void wrapped_finalize(JSRuntime *rt, JSValue value) {
    Wrapped *wrapped = JS_GetOpaque(value, wrapped_class);
    if (wrapped) wrapped->close(wrapped->object);
    js_free_rt(rt, wrapped);
}

JSValue icu_object(IcuCall *call, void *object, void (*close)(void *)) {
    if (!object) return JS_UNDEFINED; /* the status says why */
    JSValue value = JS_NewObjectClass(call->ctx, wrapped_class);
    Wrapped *wrapped = JS_IsException(value) ? NULL : js_malloc(call->ctx, sizeof *wrapped);
    if (!wrapped) {
        close(object);
        JS_FreeValue(call->ctx, value);
        return JS_EXCEPTION;
    }
    *wrapped = (Wrapped){object, close};
    JS_SetOpaque(value, wrapped);
    return value;
}

bool icu_wants_text(IcuCall *call) {
    if (!call->text) {
        call->text = call->short_text;
        call->capacity = countof(call->short_text);
        return true;
    }
    if (call->status != U_BUFFER_OVERFLOW_ERROR || call->text != call->short_text) return false;
    call->capacity = call->length;
    call->text = js_malloc_rt(JS_GetRuntime(call->ctx), (size_t)call->length * sizeof(UChar));
    call->status = call->text ? U_ZERO_ERROR : U_MEMORY_ALLOCATION_ERROR;
    return call->text != NULL;
}

JSValue icu_text(IcuCall *call) {
    if (U_FAILURE(call->status)) return JS_UNDEFINED;
    return JS_NewStringUTF16(call->ctx, call->text, (size_t)call->length);
}

JSValue icu_names(IcuCall *call, UEnumeration *names) {
    JSValue array = JS_NewArray(call->ctx);
    const char *name;
    for (uint32_t i = 0; (name = call->icu->uenum_next(names, NULL, &call->status)); i++)
        array_put(call->ctx, &array, i, JS_NewString(call->ctx, name));
    call->icu->uenum_close(names);
    return array;
}

static bool read_locale(IcuCall *call, IcuArgument *argument) {
    const char *tag = JS_ToCString(call->ctx, argument->value);
    if (!tag) return false;
    call->icu->uloc_forLanguageTag(tag, call->locale, sizeof call->locale, NULL, &call->status);
    if (call->status == U_STRING_NOT_TERMINATED_WARNING) call->status = U_BUFFER_OVERFLOW_ERROR;
    JS_FreeCString(call->ctx, tag);
    argument->name = call->locale;
    return true;
}

static bool read_argument(IcuCall *call, char type, IcuArgument *argument) {
    JSContext *ctx = call->ctx;
    switch (type) {
    case 'n':
        argument->name = JS_ToCString(ctx, argument->value);
        return argument->name != NULL;
    case 'l':
        return read_locale(call, argument);
    case 't': {
        size_t length;
        argument->text = JS_ToCStringLenUTF16(ctx, &length, argument->value);
        argument->length = (int32_t)length;
        return argument->text != NULL;
    }
    case 'd':
        return JS_ToFloat64(ctx, &argument->number, argument->value) == 0;
    case 'i':
        return JS_ToInt32(ctx, &argument->integer, argument->value) == 0;
    case 'o': {
        const Wrapped *wrapped = JS_GetOpaque2(ctx, argument->value, wrapped_class);
        if (wrapped) argument->object = wrapped->object;
        return wrapped != NULL;
    }
    default:
        return true;
    }
}

static JSValue dispatch(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int magic,
                        void *data) {
    const IcuFunction *function = data;
    const char *types = function->parameters;
    IcuCall call; /* its buffers are left uninitialised: a sort comes here for each comparison */
    call.ctx = ctx;
    call.icu = icu_load(ctx);
    call.status = U_ZERO_ERROR;
    call.text = NULL;
    if (!call.icu) return JS_EXCEPTION;

    int count = 0;
    for (; types[count]; count++) {
        call.arg[count].value = count < argc ? argv[count] : JS_UNDEFINED;
        if (!read_argument(&call, types[count], &call.arg[count])) break;
    }
    JSValue result = JS_EXCEPTION;
    if (!types[count]) result = U_SUCCESS(call.status) ? function->run(&call) : JS_UNDEFINED;
    if (U_FAILURE(call.status) && !JS_IsException(result))
        value_replace(ctx, &result,
                      JS_ThrowRangeError(ctx, "ICU failed in %s: %s", function->name,
                                         call.icu->u_errorName(call.status)));

    while (count-- > 0) {
        if (types[count] == 'n') JS_FreeCString(ctx, call.arg[count].name);
        if (types[count] == 't') JS_FreeCStringUTF16(ctx, call.arg[count].text);
    }
    if (call.text != call.short_text) js_free(ctx, call.text);
    return result;
}

JSValue icu_binding(JSContext *ctx, const IcuFunction *functions, size_t count) {
    static const JSClassDef definition = {"IcuObject", wrapped_finalize};
    if (!class_define(ctx, &wrapped_class, &definition, NULL, 0)) return JS_EXCEPTION;
    JSValue exports = JS_NewObject(ctx);
    for (const IcuFunction *function = functions; function < functions + count; function++)
        if (!object_set(
                ctx, exports, function->name,
                JS_NewCClosure(ctx, dispatch, function->name, NULL, 0, 0, (void *)function)))
            value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
