#include "engine/core/language.h"

#include "engine/errors/error_stack.h"

bool language_install(JSContext *ctx) {
    return error_stack_install(ctx);
}
