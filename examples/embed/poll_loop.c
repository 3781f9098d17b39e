/* gyre inside a loop that belongs to someone else. The script keeps a timer and reads a file,
 * while the program watches a pipe of its own. */
#include <gyre.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char script[] = "function onKey(key) { console.log('key', key); }\n"
                             "let ticks = 0;\n"
                             "const timer = setInterval(() => {\n"
                             "  console.log('tick', ++ticks);\n"
                             "  if (ticks < 3) return;\n"
                             "  clearInterval(timer);\n"
                             "  require('fs').readFile('/dev/null', () => console.log('read'));\n"
                             "}, 10);\n";

static gyre_status pass_key(gyre_runtime *runtime, int keyboard) {
    char key[2] = "";
    if (read(keyboard, key, 1) != 1) return GYRE_OK;
    gyre_value argument = gyre_string(key);
    return gyre_call(runtime, "onKey", &argument, 1, NULL);
}

static gyre_status run_loop(gyre_runtime *runtime, int keyboard) {
    struct pollfd watched[] = {{.fd = gyre_descriptor(runtime), .events = POLLIN},
                               {.fd = keyboard, .events = POLLIN}};
    gyre_status status;
    do {
        poll(watched, 2, gyre_timeout(runtime));
        status = watched[1].revents ? pass_key(runtime, keyboard) : GYRE_OK;
        if (status >= 0) status = gyre_step(runtime);
    } while (status == GYRE_MORE);
    return status;
}

int main(void) {
    int keyboard[2];
    gyre_runtime *runtime;
    if (pipe(keyboard) < 0 || write(keyboard[1], "a", 1) != 1) return 1;
    if (gyre_new(NULL, &runtime) < 0) return 1;

    gyre_status status = gyre_load_text(runtime, "ticks.js", script, strlen(script));
    if (status == GYRE_OK) status = run_loop(runtime, keyboard[0]);
    if (status < 0) fprintf(stderr, "%s\n", gyre_error(runtime));
    gyre_free(runtime);
    return status < 0;
}
