/* An exchange is a request to the page's server, and its response. Each of its parts reaches the
 * other side through the scheduler, as a whole, so that the explorer can make it late. */
#ifndef GYRE_BROWSER_LOOP_EXCHANGES_H
#define GYRE_BROWSER_LOOP_EXCHANGES_H

#include "browser/loop/state.h"

typedef enum ExchangePart {
    PART_REQUEST,
    PART_RESPONSE, /* its head, or a failure */
    PART_BODY,     /* may come in several pieces */
    PART_COUNT
} ExchangePart;

typedef struct Exchange Exchange;

/* `name` is like "POST /order". Gives its id, or 0 with an exception pending. */
uint32_t exchange_open(Browser *browser, const char *name);
/* NULL once it is closed. */
Exchange *exchange_find(Browser *browser, uint32_t id);
/* Calls back from a task, once the next part has arrived. One part is on its way at a time. */
void exchange_send_part(Browser *browser, Exchange *exchange, JSValueConst callback);
void exchange_close(Browser *browser, Exchange *exchange);
void exchanges_close(Browser *browser);

/* The wait of the oldest one whose response has not come, or NULL. A body that is merely open, like
 * a stream of events, does not count. */
const Wait *exchanges_first_awaited(const Browser *browser);
/* How many have a part on its way. While no task is ready, the scheduler is holding those back. */
size_t exchanges_count_travelling(const Browser *browser);

#endif
