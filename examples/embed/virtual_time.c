/* Tests a retry policy that takes hours, in no time at all. */
#include <gyre.h>
#include <stdio.h>
#include <string.h>

static const char script[] = "var attempts = 0;\n"
                             "(async () => {\n"
                             "  for (let wait = 60000; ++attempts < 10; wait *= 2)\n"
                             "    await new Promise((resolve) => setTimeout(resolve, wait));\n"
                             "})();\n";

static bool expect_attempts(gyre_runtime *runtime, double expected, const char *when) {
    gyre_value attempts;
    bool ok = gyre_eval(runtime, "attempts", &attempts) == GYRE_OK && attempts.number == expected;
    printf("%s - %g attempts %s\n", ok ? "ok" : "not ok", expected, when);
    return ok;
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(&(gyre_options){.virtual_time = true}, &runtime) < 0) return 1;
    gyre_load_text(runtime, "retry.js", script, strlen(script));

    gyre_advance(runtime, 59999);
    bool ok = expect_attempts(runtime, 1, "just before the first minute ends");
    gyre_advance(runtime, 1);
    ok &= expect_attempts(runtime, 2, "when it ends");
    gyre_advance_to_timer(runtime);
    ok &= expect_attempts(runtime, 3, "after the next timer");
    gyre_run_until_idle(runtime);
    ok &= expect_attempts(runtime, 10, "in the end");

    gyre_free(runtime);
    return !ok;
}
