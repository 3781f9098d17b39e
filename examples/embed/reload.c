/* Loads new versions of a plug-in while it runs. One has a typo, and one throws in a timer. */
#include <gyre.h>
#include <stdio.h>

static const char *const versions[] = {
    "export const greet = () => 'hello';\n",
    "export const greet = () =>\n  'hi there;\n",
    "export const greet = () => 'hi there';\nsetTimeout(() => missing(), 5);\n",
};

typedef struct Plugin {
    const char *text; /* as its author last saved it */
    gyre_value exports;
} Plugin;

static void read_plugin(gyre_request *request, void *plugin) {
    gyre_answer(request, gyre_string(((const Plugin *)plugin)->text));
}

static void print_error(void *context, const gyre_exception *error) {
    printf("%s:%d: %s\n", error->file, error->line, error->message);
}

/* If the new version fails, the old one stays. */
static void reload(gyre_runtime *runtime, Plugin *plugin) {
    gyre_value exports;
    gyre_status status = gyre_reload(runtime, "plugin.mjs", &exports);
    if (status == GYRE_MORE) status = gyre_await(runtime, exports, -1, &exports);
    if (status != GYRE_OK) {
        print_error(NULL, gyre_error_details(runtime));
        return;
    }
    if (plugin->exports.type == GYRE_TYPE_OBJECT) gyre_release(runtime, plugin->exports);
    gyre_keep(runtime, exports);
    plugin->exports = exports;
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(NULL, &runtime) < 0) return 1;
    Plugin plugin = {0};
    bool ok = gyre_use_handles(runtime) == GYRE_OK &&
              gyre_set_loader(runtime, read_plugin, &plugin) == GYRE_OK &&
              gyre_catch(runtime, print_error, NULL) == GYRE_OK;
    for (size_t i = 0; ok && i < sizeof versions / sizeof *versions; i++) {
        plugin.text = versions[i];
        reload(runtime, &plugin);
        gyre_value greeting;
        ok = gyre_run_until_idle(runtime) == GYRE_OK &&
             gyre_invoke(runtime, plugin.exports, "greet", NULL, 0, &greeting) == GYRE_OK &&
             puts(greeting.data) >= 0;
    }
    if (!ok) fprintf(stderr, "%s\n", gyre_error(runtime));
    gyre_free(runtime);
    return ok ? 0 : 1;
}
