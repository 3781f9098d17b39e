#include "node/web_rules.h"

#include "engine/bind/builtins.h"

static bool complete_console(JSContext *ctx, JSValueConst console) {
    static const LazyProperty members[] = {
        {"Console", "node/console/console", "Console", true},
        {"_stdout", "node/console/global", "stdout", false},
        {"_stderr", "node/console/global", "stderr", false},
    };
    return lazy_properties_define(ctx, console, members, countof(members));
}

const WebRules node_web_rules = {
    .module = "node/web_host",
    .console_module = "node/console/global",
    .complete_console = complete_console,
    .colours_console = true,
    .clock_grain = 1,
    .has_error_codes = true,
    .shows_interfaces = true,
    .emitter_module = "node/events/target_rules",
    .abort_message = "This operation was aborted",
    .timeout_message = "The operation was aborted due to timeout",
    .main_thread_may_block = true,
};
