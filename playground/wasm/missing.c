/* What the playground lacks says so by name. See budget.c for the functions that are wrapped. */
#include <stdlib.h>
#include <string.h>

#include "engine/bind/values.h"
#include "explore/run_log.h"
#include "platform/posix/zone.h"

/* The page has its own viewer, so a trace is never written as HTML. */
const char viewer_page_head[] = "", viewer_page_tail[] = "";

JSValue zlib_binding(JSContext *ctx) {
    return throw_error(ctx, "ERR_NO_ZLIB",
                       "Compression needs zlib, which is not in the playground");
}

JSValue refuse_typescript(JSContext *ctx) {
    return throw_error(ctx, "ERR_NO_TYPESCRIPT", "TypeScript and JSX are not in the playground");
}

int command_test(char **words) {
    (void)fputs("gyre: the test command is not in the playground\n", stderr);
    return EXIT_FAILURE;
}

bool __wrap_local_zone_set(JSContext *ctx, const char *variable) {
    if (!variable || !*variable || !strcmp(variable, "UTC") || !strcmp(variable, SYSTEM_ZONE_FILE))
        return true;
    throw_error(ctx, "ERR_NO_ICU", "The time zone %s is not in the playground", variable);
    return false;
}

void __wrap_obstacle_describe(Obstacle obstacle, const char *label, Bytes *text) {
    if (obstacle == OBSTACLE_FILES)
        bytes_append_text(text, "Child processes are not in the playground.");
    else
        bytes_printf(text, "%s cannot be reached: the network is not in the playground.", label);
}
