/* Markup that fails an assertion in Gumbo ends the page, and not the embedder's process. */
#include <gyre.h>
#include <string.h>

int main(void) {
    static const char page[] = "<table><svg><title><![CDATA[x]]>y";
    gyre_runtime *runtime;
    if (gyre_new(&(gyre_options){.host = GYRE_HOST_BROWSER}, &runtime) < 0) return 1;
    gyre_load_text(runtime, "page.html", page, strlen(page));
    gyre_run(runtime);
    int exit_code = gyre_exit_code(runtime);
    gyre_free(runtime);
    return exit_code != 1;
}
