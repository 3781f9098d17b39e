/* The calls that a host of plug-ins makes: handles, native objects, modules and errors. */
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

static const char module_text[] = "import { unpack } from 'part.cjs';\n"
                                  "export const use = async (box) => unpack(await later(box));\n"
                                  "export function fail() { throw new Error('meant'); }\n"
                                  "setTimeout(fail);\n";

static void find_module(gyre_request *request, void *context) {
    bool is_part = strcmp(gyre_argument(request, 0).data, "part.cjs") == 0;
    gyre_answer(request, gyre_string(is_part ? "exports.unpack = (box) => box.open() + box.label;"
                                             : module_text));
}

static void open_box(gyre_request *request, void *contents) {
    gyre_answer(request, gyre_string(contents));
}

static bool is_meant(const gyre_exception *error) {
    return strcmp(error->message, "Error: meant") == 0 && error->line == 3;
}

static void check_error(void *outcome, const gyre_exception *error) {
    if (!is_meant(error)) ((Outcome *)outcome)->has_error = true;
}

/* The sanitized build sees whether the contents are freed exactly once. */
static bool make_box(gyre_runtime *runtime, gyre_value *box) {
    static const gyre_method methods[] = {{"open", open_box}, {0}};
    static const gyre_class box_class = {"Box", methods, free};
    char *contents = strdup("cat");
    return contents && gyre_new_object(runtime, &box_class, contents, box) == GYRE_OK &&
           gyre_set(runtime, *box, "label", gyre_string("fish")) == GYRE_OK;
}

bool scenario_host(gyre_runtime *runtime, Outcome *outcome) {
    gyre_value module, use, value;
    return gyre_use_handles(runtime) == GYRE_OK &&
           gyre_catch(runtime, check_error, outcome) == GYRE_OK &&
           gyre_define(runtime, "a.b.c", open_box, NULL) == GYRE_OK &&
           gyre_set_loader(runtime, find_module, NULL) == GYRE_OK &&
           gyre_import(runtime, "main.mjs", NULL) == GYRE_OK &&
           gyre_reload(runtime, "main.mjs", &module) == GYRE_OK &&
           gyre_keep(runtime, module) == GYRE_OK &&
           gyre_invoke(runtime, module, "fail", NULL, 0, NULL) == GYRE_ERROR_SCRIPT &&
           is_meant(gyre_error_details(runtime)) &&
           gyre_get(runtime, module, "use", &use) == GYRE_OK &&
           gyre_keep(runtime, use) == GYRE_OK && gyre_release(runtime, module) == GYRE_OK &&
           make_box(runtime, &value) &&
           gyre_invoke(runtime, use, NULL, &value, 1, &value) == GYRE_MORE &&
           gyre_await(runtime, value, -1, &value) == GYRE_OK &&
           gyre_call(runtime, "console.log", &value, 1, NULL) == GYRE_OK &&
           gyre_run_due(runtime, 1) >= 0;
}
