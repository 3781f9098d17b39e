/* Runs a script that uses a C function, and calls one of the script's functions. */
#include <gyre.h>
#include <stdio.h>
#include <string.h>

static const char script[] = "function greet(name) { return `Hello, ${name}!`; }\n"
                             "setTimeout(() => console.log('2 + 3 =', add(2, 3)), 10);\n"
                             "Promise.resolve().then(() => console.log('a microtask'));\n";

static void add(gyre_request *request, void *context) {
    double sum = gyre_argument(request, 0).number + gyre_argument(request, 1).number;
    gyre_answer(request, gyre_number(sum));
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(NULL, &runtime) < 0) return 1;

    gyre_value name = gyre_string("world"), greeting;
    bool ok = gyre_define(runtime, "add", add, NULL) == GYRE_OK &&
              gyre_load_text(runtime, "hello.js", script, strlen(script)) == GYRE_OK &&
              gyre_call(runtime, "greet", &name, 1, &greeting) == GYRE_OK;
    if (ok) {
        puts(greeting.data);
        fflush(stdout); /* scripts write straight to the descriptor */
        gyre_run(runtime);
    } else {
        fprintf(stderr, "%s\n", gyre_error(runtime));
    }

    int exit_code = ok ? gyre_exit_code(runtime) : 1;
    gyre_free(runtime);
    return exit_code;
}
