#include "browser/loop/errors.h"

#include <stdlib.h>

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "engine/core/engine_hooks.h"
#include "web/events/event.h"

/* Calls uncaught.js, which may fail in turn: the stack or the memory may be used up. */
static JSValue ask(JSContext *ctx, const char *name, JSValueConst error) {
    JSValue answer = builtin_call(ctx, "browser/loop/uncaught", name, 1, &error);
    if (!JS_IsException(answer)) return answer;
    discard_exception(ctx);
    return JS_UNDEFINED;
}

void errors_print_value(Agent *agent, const char *opening, JSValueConst error) {
    if (agent_hand_over_uncaught(agent, error)) return;
    JSContext *ctx = agent->engine.ctx;
    engine_hooks_note_uncaught(&agent->engine, error);
    JSValue answer = ask(ctx, "describe", error);
    const char *text = JS_IsString(answer) ? JS_ToCString(ctx, answer) : NULL;
    agent->exit_code = EXIT_FAILURE;
    agent_printf(agent, OUTPUT_STDERR, "%s %s\n", opening, text ? text : "error");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, answer);
}

void errors_give_up(Browser *browser, const char *subject) {
    JSContext *ctx = browser->engine->ctx;
    JSValue error = JS_GetException(ctx), message = dictionary_get(ctx, error, "message");
    const char *text = JS_IsString(message) ? JS_ToCString(ctx, message) : NULL;
    engine_hooks_note_uncaught(browser->engine, error);
    agent_printf(browser->agent, OUTPUT_STDERR, "gyre: %s%s%s\n", subject ? subject : "",
                 subject ? ": " : "", text ? text : "out of memory");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, message);
    JS_FreeValue(ctx, error);
    browser->agent->exit_code = EXIT_FAILURE;
    engine_halt(browser->engine);
}

/* False if it was cancelled. */
static bool fire_error(JSContext *ctx, EventTarget *target, const UncaughtError *details,
                       JSValueConst error) {
    Event *event = event_new(ctx, &error_event_class, "error", EVENT_CANCELABLE);
    event_set(ctx, event, "message", JS_NewString(ctx, details->message));
    event_set(ctx, event, "filename", JS_NewString(ctx, details->filename));
    event_set(ctx, event, "lineno", JS_NewInt32(ctx, details->line));
    event_set(ctx, event, "colno", JS_NewInt32(ctx, details->column));
    event_set(ctx, event, "error", JS_DupValue(ctx, error));
    if (!event) discard_exception(ctx);
    return !event || event_fire(ctx, target, event);
}

/* An error in a listener for errors fires no event. Microtasks wait for all the listeners, since
 * Chromium reports an error before it has left the script that threw. */
static bool is_left_uncaught(Browser *browser, const UncaughtError *details, JSValueConst error) {
    JSContext *ctx = browser->engine->ctx;
    EventTarget *global = target_global(ctx);
    if (browser->reporting || !global) return true;
    browser->reporting = true;
    browser->engine->depth++;
    bool uncaught = fire_error(ctx, global, details, error);
    browser->engine->depth--;
    browser->reporting = false;
    return uncaught;
}

static const char *summary_text(JSContext *ctx, JSValueConst summary, const char *name) {
    JSValue value = dictionary_get(ctx, summary, name);
    const char *text = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
    JS_FreeValue(ctx, value);
    return text;
}

static int summary_number(JSContext *ctx, JSValueConst summary, const char *name) {
    int32_t number = 0;
    JS_ToInt32(ctx, &number, dictionary_get(ctx, summary, name));
    return number;
}

void errors_report(Engine *engine, JSValueConst error) {
    JSContext *ctx = engine->ctx;
    Browser *browser = browser_of(ctx);
    JSValue summary = ask(ctx, "summarize", error);
    const char *message = summary_text(ctx, summary, "message"),
               *file = summary_text(ctx, summary, "file");
    UncaughtError details = {
        message ? message : "Uncaught error", file ? file : browser_url(browser->agent),
        summary_number(ctx, summary, "line"), summary_number(ctx, summary, "column")};
    if (is_left_uncaught(browser, &details, error) && !engine->stopped) {
        if (browser->error_sink)
            browser->error_sink(browser->agent, &details);
        else
            errors_print_value(browser->agent, "Uncaught", error);
    }
    JS_FreeCString(ctx, message);
    JS_FreeCString(ctx, file);
    JS_FreeValue(ctx, summary);
}

void browser_set_error_sink(Agent *agent, void (*sink)(Agent *agent, const UncaughtError *error)) {
    ((Browser *)agent->host_state)->error_sink = sink;
}

void browser_forward_error(Agent *agent, JSValueConst target, const UncaughtError *error) {
    JSContext *ctx = agent->engine.ctx;
    Browser *browser = agent->host_state;
    if (!fire_error(ctx, target_of(ctx, target), error, JS_NULL) ||
        !is_left_uncaught(browser, error, JS_NULL))
        return;
    if (browser->error_sink) {
        browser->error_sink(agent, error);
        return;
    }
    agent->exit_code = EXIT_FAILURE;
    agent_printf(agent, OUTPUT_STDERR, "%s\n    at %s:%d:%d\n", error->message, error->filename,
                 error->line, error->column);
}
