#include "browser/loop/listening.h"

#include "agent/server.h"
#include "browser/loop/exchanges.h"
#include "platform/socket.h"

/* Time enough for what one side has sent to reach the other. */
#define SILENCE SECOND

static size_t count_sockets_to(const Loop *loop, int port) {
    size_t count = 0;
    list_for_each (link, &io_of(loop)->streams) {
        const Stream *stream = container_of(link, Stream, link);
        SocketAddress peer;
        count += stream->reading && !stream->source.wait.unreferenced &&
                 socket_name(stream, SOCKET_REMOTE, &peer) == 0 && address_is_loopback(&peer) &&
                 address_port(&peer) == port;
    }
    return count;
}

static bool only_listens(const Browser *browser) {
    const Server *server = browser->agent->settings->server;
    const Loop *loop = browser->loop;
    size_t sockets = loop->holds_by_kind[WAIT_SOCKET];
    return server && browser->page && sockets &&
           loop->holds == sockets + loop->holds_by_kind[WAIT_EXCHANGE] &&
           !exchanges_first_awaited(browser) &&
           count_sockets_to(loop, server_port(server)) == sockets;
}

/* TIME_NEVER while the server has something to do. */
static Time end_of_silence(const Browser *browser) {
    Time idle_since = server_idle_since(browser->agent->settings->server);
    if (idle_since == TIME_NEVER) return TIME_NEVER;
    const Strategy *strategy = browser->loop->scheduler->strategy;
    Time end = time_max(idle_since, browser->last_task) + SILENCE;
    if (strategy) end += strategy->max_delay;
    return end;
}

Time listening_deadline(const Browser *browser) {
    if (!only_listens(browser)) return TIME_NEVER;
    return time_min(end_of_silence(browser), loop_peek_time(browser->loop) + SILENCE);
}

bool listening_is_over(const Browser *browser) {
    return only_listens(browser) && end_of_silence(browser) <= loop_peek_time(browser->loop);
}
