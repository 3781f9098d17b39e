/* Signals, as results that come in the poll phase. Listening does not keep the loop alive. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "agent/agent.h"
#include "node/handle.h"

typedef struct SignalHandle {
    Handle handle;
    uv_signal_t *uv; /* freed by libuv's close callback */
    Source source;
    Task arrived;
    struct sigaction earlier; /* the process's own handler, which libuv does not put back */
    unsigned count;           /* arrivals that script has not heard of */
    uint64_t *own;            /* see `own_signals` */
} SignalHandle;

static void release(Handle *handle) {
    SignalHandle *self = (SignalHandle *)handle;
    task_cancel(loop_of(handle->ctx), &self->arrived);
    wait_end(loop_of(handle->ctx), &self->source.wait);
    if (!self->uv) return;
    int number = self->uv->signum;
    uv_close((uv_handle_t *)self->uv, io_free_handle);
    struct sigaction now;
    if (sigaction(number, NULL, &now) == 0 && now.sa_handler == SIG_DFL)
        sigaction(number, &self->earlier, NULL);
}

static void set_referenced(Handle *handle, bool referenced) {
    wait_set_referenced(loop_of(handle->ctx), &((SignalHandle *)handle)->source.wait, referenced);
}

static JSClassID class_id;
static const HandleType signal_type = {"SignalHandle", sizeof(SignalHandle), &class_id, release,
                                       set_referenced};

static void run_arrived(Task *task, Loop *loop) {
    SignalHandle *self = container_of(task, SignalHandle, arrived);
    while (self->count > 0 && self->handle.open) {
        self->count--;
        handle_call(&self->handle, "onsignal", 0, NULL);
        if (self->count > 0) engine_checkpoint(engine_of_loop(loop));
    }
}

static const TaskType arrived_task = {"signal", run_arrived, .is_signalled = true};

/* A bit for each signal that this thread has sent to its own process, and not yet seen. */
static const StateType own_signals = {sizeof(uint64_t)};

static uint64_t bit_of(int number) {
    return number > 0 && number < NSIG ? UINT64_C(1) << (number - 1) : 0;
}

/* Such a signal is there when kill() returns, so it is never late. */
static void on_signal(uv_signal_t *uv, int number) {
    SignalHandle *self = uv->data;
    self->source.reach = *self->own & bit_of(number) ? REACH_THREAD : REACH_OUTSIDE;
    *self->own &= ~bit_of(number);
    if (self->count++ == 0) source_deliver(loop_of_uv(uv->loop), &self->source, &self->arrived);
}

static int start_watching(Loop *loop, SignalHandle *self, int number) {
    uv_signal_t *uv = malloc(sizeof *uv);
    int status = uv ? uv_signal_init(io_uv_loop(loop), uv) : UV_ENOMEM;
    if (status < 0) {
        free(uv);
        return status;
    }
    self->uv = uv;
    uv->data = self;
    sigaction(number, NULL, &self->earlier);
    status = uv_signal_start(uv, on_signal, number);
    if (status < 0) return status;
    source_init(loop, &self->source, REACH_OUTSIDE, "signal listener");
    set_referenced(&self->handle, false);
    char name[sizeof "SIGSTKFLT"];
    (void)snprintf(name, sizeof name, "SIG%s", sigabbrev_np(number));
    wait_begin(loop, &self->source.wait, WAIT_SIGNAL, self->source.label, name);
    return 0;
}

static JSValue watch(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int number;
    if (!agent_require_access(ctx, ACCESS_SIGNALS, "process.on(signal)") ||
        JS_ToInt32(ctx, &number, argv[0]))
        return JS_EXCEPTION;
    uint64_t *own = engine_state(ctx, &own_signals);
    SignalHandle *self = own ? handle_new(ctx, &signal_type) : NULL;
    if (!self) return JS_EXCEPTION;
    self->own = own;
    task_init(&self->arrived, &arrived_task);
    int status = start_watching(loop_of(ctx), self, number);
    return handle_or_failure(&self->handle, status);
}

static JSValue send_signal(JSContext *ctx, JSValueConst module, int argc, JSValueConst *argv) {
    int pid, number;
    if (JS_ToInt32(ctx, &pid, argv[0]) || JS_ToInt32(ctx, &number, argv[1])) return JS_EXCEPTION;
    bool reaches_self = pid == getpid() || pid == 0 || pid == -getpgrp();
    Access access = reaches_self ? ACCESS_SIGNALS : ACCESS_PROCESSES;
    if (!agent_require_access(ctx, access, "process.kill")) return JS_EXCEPTION;
    uint64_t *own = engine_state(ctx, &own_signals);
    if (!own) return JS_EXCEPTION;
    if (reaches_self) *own |= bit_of(number);
    return JS_NewInt32(ctx, uv_kill(pid, number));
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("watch", 1, watch),
    JS_CFUNC_DEF("send", 2, send_signal),
};

JSValue signals_binding(JSContext *ctx) {
    if (!handle_class_define(ctx, &signal_type, NULL, 0)) return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
