#include "browser/loop/exchanges.h"

#include <string.h>

#include "engine/bind/values.h"

struct Exchange {
    Link link;
    uint32_t id;
    ExchangePart part; /* the next to arrive */
    Source sources[PART_COUNT];
    Task arrival;
    JSValue callback;
    char name[];
};

static void await_part(Loop *loop, Exchange *exchange, ExchangePart part) {
    static const char *const labels[PART_COUNT] = {"request", "response", "response body"};
    static const char *const phrases[PART_COUNT] = {"the request", "the response to",
                                                    "the body of the response to"};
    Source *source = &exchange->sources[part];
    Bytes name = {0};
    if (loop->observer) bytes_printf(&name, "%s `%s`", phrases[part], exchange->name);
    source_init(loop, source, REACH_PROCESS, labels[part]);
    source->wait.unreferenced = part == PART_REQUEST; /* an exchange holds the loop once */
    wait_begin(loop, &source->wait, WAIT_EXCHANGE, labels[part], name.data);
    bytes_free(&name);
}

static void arrive(Task *task, Loop *loop) {
    Exchange *exchange = container_of(task, Exchange, arrival);
    Engine *engine = engine_of_loop(loop);
    if (exchange->part != PART_BODY) {
        wait_end(loop, &exchange->sources[exchange->part++].wait);
        if (exchange->part == PART_BODY) await_part(loop, exchange, PART_BODY);
    }
    JSValue callback = exchange->callback;
    exchange->callback = JS_UNDEFINED;
    engine_call(engine, callback, JS_UNDEFINED, 0, NULL);
    JS_FreeValue(engine->ctx, callback);
}

uint32_t exchange_open(Browser *browser, const char *name) {
    static const TaskType type = {"response", arrive};
    JSContext *ctx = browser->engine->ctx;
    Exchanges *exchanges = &browser->exchanges;
    size_t size = strlen(name) + 1;
    Exchange *exchange = js_mallocz(ctx, sizeof *exchange + size);
    if (!exchange || !table_put(&exchanges->by_id, exchanges->last_id + 1, exchange)) {
        js_free(ctx, exchange);
        JS_ThrowOutOfMemory(ctx);
        return 0;
    }
    exchange->id = ++exchanges->last_id;
    exchange->callback = JS_UNDEFINED;
    memcpy(exchange->name, name, size);
    task_init(&exchange->arrival, &type);
    list_append(&exchanges->open, &exchange->link);
    await_part(browser->loop, exchange, PART_REQUEST);
    await_part(browser->loop, exchange, PART_RESPONSE);
    return exchange->id;
}

Exchange *exchange_find(Browser *browser, uint32_t id) {
    return table_get(&browser->exchanges.by_id, id);
}

void exchange_send_part(Browser *browser, Exchange *exchange, JSValueConst callback) {
    JSContext *ctx = browser->engine->ctx;
    value_replace(ctx, &exchange->callback, JS_DupValue(ctx, callback));
    source_deliver(browser->loop, &exchange->sources[exchange->part], &exchange->arrival);
}

void exchange_close(Browser *browser, Exchange *exchange) {
    task_cancel(browser->loop, &exchange->arrival);
    for (ExchangePart part = 0; part < PART_COUNT; part++)
        wait_end(browser->loop, &exchange->sources[part].wait);
    list_remove(&exchange->link);
    table_remove(&browser->exchanges.by_id, exchange->id);
    JS_FreeValue(browser->engine->ctx, exchange->callback);
    js_free(browser->engine->ctx, exchange);
}

void exchanges_close(Browser *browser) {
    list_for_each (link, &browser->exchanges.open)
        exchange_close(browser, container_of(link, Exchange, link));
    table_free(&browser->exchanges.by_id);
}

const Wait *exchanges_first_awaited(const Browser *browser) {
    list_for_each (link, &browser->exchanges.open) {
        const Exchange *exchange = container_of(link, Exchange, link);
        if (exchange->part != PART_BODY) return &exchange->sources[PART_RESPONSE].wait;
        if (task_is_queued(&exchange->arrival)) return &exchange->sources[PART_BODY].wait;
    }
    return NULL;
}

size_t exchanges_count_travelling(const Browser *browser) {
    size_t count = 0;
    list_for_each (link, &browser->exchanges.open)
        count += task_is_queued(&container_of(link, Exchange, link)->arrival);
    return count;
}
