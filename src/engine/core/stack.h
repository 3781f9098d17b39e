/* The call stack. QuickJS shows it only as the text of an error's backtrace. */
#ifndef GYRE_ENGINE_CORE_STACK_H
#define GYRE_ENGINE_CORE_STACK_H

#include "engine/core/engine.h"

/* Its strings point into the backtrace, and have no NUL. */
typedef struct StackFrame {
    const char *function, *file;
    int function_size; /* 0 if it has no name */
    int file_size;     /* 0 for a C function */
    int line, column;
} StackFrame;

/* In the name of a compiled script, before a number that its frames add to their lines. */
#define LINES_ABOVE_MARK "#lines-above"

/* Call it before script can replace `Error`. */
bool stack_init(JSContext *ctx, JSValueConst error_constructor);
/* The backtrace of this moment, for JS_FreeCString(). NULL with an exception pending. */
const char *stack_capture(JSContext *ctx);
/* Reads the next frame outwards, and moves `backtrace` past it. False at the end. */
bool stack_next_frame(const char **backtrace, StackFrame *frame);

/* Whether it runs the program's code, and not gyre's or the engine's. */
bool frame_is_users(const StackFrame *frame);
bool frame_is_in_package(const StackFrame *frame);
bool frame_is_named(const StackFrame *frame, const char *function);

#endif
