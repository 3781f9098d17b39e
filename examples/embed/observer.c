/* Prints each task as it enters a queue, among the script's own output. */
#include <gyre.h>
#include <stdio.h>
#include <string.h>

static const char script[] = "setTimeout(() => console.log('timeout'), 5);\n"
                             "setImmediate(() => console.log('immediate'));\n"
                             "Promise.resolve().then(() => console.log('promise'));\n"
                             "process.nextTick(() => console.log('tick'));\n";

static void show_event(void *context, const gyre_event *event) {
    if (strcmp(event->type, "enqueue") == 0)
        printf("%s joins the queue '%s'\n", event->label, event->name);
    else if (strcmp(event->type, "output") == 0)
        printf("    > %s", event->text);
}

static void discard(void *context, gyre_stream stream, const char *text, size_t size) {}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(&(gyre_options){.virtual_time = true, .write = discard}, &runtime) < 0) return 1;
    gyre_observe(runtime, false, show_event, NULL);
    gyre_load_text(runtime, "order.js", script, strlen(script));
    gyre_run(runtime);

    int exit_code = gyre_exit_code(runtime);
    gyre_free(runtime);
    return exit_code;
}
