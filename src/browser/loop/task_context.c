#include "browser/loop/task_context.h"

#include "engine/bind/values.h"

JSValueConst task_context_get(const Browser *browser) {
    const TaskContexts *contexts = &browser->contexts;
    return contexts->is_on_loan && !browser->engine->draining ? JS_UNDEFINED : contexts->current;
}

void task_context_set(Browser *browser, JSValue context) {
    value_replace(browser->engine->ctx, &browser->contexts.current, context);
    browser->contexts.is_on_loan = false;
}

static JSValue loan_value(void *loan) {
    return loan ? JS_MKPTR(JS_TAG_OBJECT, loan) : JS_UNDEFINED;
}

static JSValue loan_take(Browser *browser, const Task *task) {
    Table *loans = &browser->contexts.loans;
    return loan_value(loans->count ? table_remove(loans, (uintptr_t)task) : NULL);
}

void task_context_take_back(Browser *browser, const Task *task) {
    JS_FreeValue(browser->engine->ctx, loan_take(browser, task));
}

void task_context_lend(Browser *browser, const Task *task) {
    JSValueConst context = browser->contexts.current;
    if (!JS_IsObject(context)) return;
    task_context_take_back(browser, task);
    if (table_put(&browser->contexts.loans, (uintptr_t)task, JS_VALUE_GET_PTR(context)))
        JS_DupValue(browser->engine->ctx, context);
    else
        engine_halt_for_memory(browser->engine);
}

void task_context_switch(Browser *browser, const Task *task) {
    task_context_set(browser, loan_take(browser, task));
    browser->contexts.is_on_loan = true;
}

void task_contexts_close(Browser *browser) {
    Table *loans = &browser->contexts.loans;
    for (size_t i = 0; i < loans->capacity; i++)
        JS_FreeValue(browser->engine->ctx, loan_value(loans->slots[i].value));
    table_free(loans);
}
