#include "platform/signals.h"

#include <stdlib.h>

#include "platform/native/calls.h"
#include "platform/native/io.h"

typedef struct Handler {
    uv_signal_t uv;
    struct sigaction earlier; /* the process's own, which libuv does not put back */
} Handler;

static void on_signal(uv_signal_t *uv, int number) {
    SignalWatch *watch = uv->data;
    watch->arrived(watch);
}

int native_watch_signal(SignalWatch *watch) {
    Handler *handler = malloc(sizeof *handler);
    int status = handler ? uv_signal_init(io_uv_loop(watch->loop), &handler->uv) : -ENOMEM;
    if (status < 0) {
        free(handler);
        return status;
    }
    watch->handler = handler;
    handler->uv.data = watch;
    sigaction(watch->number, NULL, &handler->earlier);
    return uv_signal_start(&handler->uv, on_signal, watch->number);
}

void native_unwatch_signal(SignalWatch *watch) {
    Handler *handler = watch->handler;
    if (!handler) return;
    uv_close((uv_handle_t *)&handler->uv, io_free_handle);
    struct sigaction now;
    if (sigaction(watch->number, NULL, &now) == 0 && now.sa_handler == SIG_DFL)
        sigaction(watch->number, &handler->earlier, NULL);
}
