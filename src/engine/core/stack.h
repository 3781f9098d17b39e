/* The call stack, as lines in files. */
#ifndef GYRE_ENGINE_CORE_STACK_H
#define GYRE_ENGINE_CORE_STACK_H

#include "engine/core/engine.h"

typedef enum CodeKind {
    CODE_NATIVE,  /* a C function, which has no file */
    CODE_BUILTIN, /* gyre's own JavaScript */
    CODE_EVAL,    /* a text that was given to eval() or Function() */
    CODE_PROGRAM  /* a script or a module of the program */
} CodeKind;

/* The file name of CODE_EVAL is this prefix, followed by the place of the call to eval(). */
#define EVAL_PREFIX "eval at "

CodeKind code_kind(JSContext *ctx, JSAtom file);

typedef struct StackFrame {
    JSValueConst function;
    CodeKind kind;
    const char *file; /* valid during the visit */
    int line, column;
} StackFrame;

/* Visits the frames of JavaScript from the innermost outwards, until `visit` returns false. It runs
 * no script, and may be called with an exception pending. */
void stack_walk(JSContext *ctx, bool (*visit)(const StackFrame *frame, void *data), void *data);

/* Whether the frame's code is in a file of the program, and is not gyre's or the engine's. */
static inline bool frame_is_in_program(const StackFrame *frame) {
    return frame->kind == CODE_PROGRAM;
}

bool frame_is_in_package(const StackFrame *frame);

#endif
