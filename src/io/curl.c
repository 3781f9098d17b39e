#include "io/curl.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#include "io/library.h"

#define CURL_FUNCTIONS(X)                                                                          \
    X(global_init)                                                                                 \
    X(easy_init)                                                                                   \
    X(easy_setopt)                                                                                 \
    X(easy_getinfo)                                                                                \
    X(easy_pause)                                                                                  \
    X(easy_strerror)                                                                               \
    X(easy_cleanup)                                                                                \
    X(slist_append)                                                                                \
    X(slist_free_all)                                                                              \
    X(multi_init)                                                                                  \
    X(multi_setopt)                                                                                \
    X(multi_add_handle)                                                                            \
    X(multi_remove_handle)                                                                         \
    X(multi_assign)                                                                                \
    X(multi_socket_action)                                                                         \
    X(multi_info_read)                                                                             \
    X(multi_cleanup)

#define DECLARE_FUNCTION(name) __typeof__(curl_##name) *name;
#define FUNCTION_NAME(name) "curl_" #name,

struct CurlClient {
    CURL_FUNCTIONS(DECLARE_FUNCTION) /* first, for library_load() */
    CURLM *multi;
    uv_timer_t timer;
    Link sockets;
};

typedef struct Socket {
    uv_poll_t poll;
    Link link;
    curl_socket_t descriptor;
} Socket;

/* Driving libcurl from libuv */

static void advance(CurlClient *client, curl_socket_t descriptor, int events) {
    int count;
    client->multi_socket_action(client->multi, descriptor, events, &count);
    for (CURLMsg *message; (message = client->multi_info_read(client->multi, &count));) {
        CurlTransfer *transfer;
        CURLcode result = message->data.result;
        client->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        transfer->is_done = true;
        transfer->failure = result == CURLE_OK ? NULL : client->easy_strerror(result);
        transfer->changed(transfer);
    }
}

static void on_socket_ready(uv_poll_t *poll, int status, int ready) {
    int events = (status < 0 ? CURL_CSELECT_ERR : 0) | (ready & UV_READABLE ? CURL_CSELECT_IN : 0) |
                 (ready & UV_WRITABLE ? CURL_CSELECT_OUT : 0);
    advance(poll->data, container_of(poll, Socket, poll)->descriptor, events);
}

static void on_timeout(uv_timer_t *timer) {
    advance(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static void socket_free(uv_handle_t *handle) {
    free(container_of(handle, Socket, poll));
}

static void socket_close(Socket *socket) {
    list_remove(&socket->link);
    uv_close((uv_handle_t *)&socket->poll, socket_free);
}

static Socket *socket_new(CurlClient *client, curl_socket_t descriptor) {
    Socket *socket = malloc(sizeof *socket);
    if (!socket || uv_poll_init_socket(client->timer.loop, &socket->poll, descriptor) != 0) {
        free(socket);
        return NULL;
    }
    socket->poll.data = client;
    socket->descriptor = descriptor;
    list_append(&client->sockets, &socket->link);
    client->multi_assign(client->multi, descriptor, socket);
    return socket;
}

static int watch_socket(CURL *easy, curl_socket_t descriptor, int what, void *client, void *known) {
    Socket *socket = known;
    if (what == CURL_POLL_REMOVE) {
        if (socket) socket_close(socket);
        return 0;
    }
    if (!socket && !(socket = socket_new(client, descriptor))) return -1;
    int events = (what & CURL_POLL_IN ? UV_READABLE : 0) | (what & CURL_POLL_OUT ? UV_WRITABLE : 0);
    return uv_poll_start(&socket->poll, events, on_socket_ready) == 0 ? 0 : -1;
}

static int set_timeout(CURLM *multi, long delay_ms, void *opaque) {
    CurlClient *client = opaque;
    if (delay_ms < 0) return uv_timer_stop(&client->timer);
    /* One that is due at once would run before libuv decides how long to wait, and be overslept. */
    uv_update_time(client->timer.loop);
    return uv_timer_start(&client->timer, on_timeout, delay_ms ? (uint64_t)delay_ms : 1, 0);
}

/* The client */

/* The library stays loaded and initialised: other runtimes in the process may be using it. */
static bool load_library(CurlClient *client) {
    static const char *const names[] = {CURL_FUNCTIONS(FUNCTION_NAME) NULL};
    return library_load("libcurl.so.4", names, client) &&
           client->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

CurlClient *curl_client_new(Loop *loop, const char **reason) {
    *reason = "out of memory";
    CurlClient *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    if (load_library(client))
        client->multi = client->multi_init();
    else
        *reason = "libcurl.so.4 could not be loaded";
    if (!client->multi) {
        free(client);
        return NULL;
    }
    list_init(&client->sockets);
    uv_timer_init(io_uv_loop(loop), &client->timer);
    client->timer.data = client;
    client->multi_setopt(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    client->multi_setopt(client->multi, CURLMOPT_SOCKETDATA, client);
    client->multi_setopt(client->multi, CURLMOPT_TIMERFUNCTION, set_timeout);
    client->multi_setopt(client->multi, CURLMOPT_TIMERDATA, client);
    return client;
}

static void client_free(uv_handle_t *timer) {
    free(timer->data);
}

void curl_client_close(CurlClient *client) {
    client->multi_cleanup(client->multi);
    list_for_each (link, &client->sockets)
        socket_close(container_of(link, Socket, link));
    uv_close((uv_handle_t *)&client->timer, client_free);
}

/* Transfers */

static size_t on_header_line(char *line, size_t one, size_t size, void *opaque) {
    CurlTransfer *transfer = opaque;
    if (transfer->has_head) return size; /* a trailer */
    if (line[0] != '\r' && line[0] != '\n') {
        bytes_append(&transfer->head, line, size);
        return transfer->head.failed ? 0 : size;
    }
    const char *status = strchr(bytes_text(&transfer->head), ' ');
    transfer->has_head = status && status[1] != '1';
    if (transfer->has_head)
        transfer->changed(transfer);
    else
        bytes_free(&transfer->head); /* an interim response, such as 100 Continue */
    return size;
}

static size_t on_body(char *bytes, size_t one, size_t size, void *opaque) {
    CurlTransfer *transfer = opaque;
    if (transfer->is_paused) return CURL_WRITEFUNC_PAUSE;
    bytes_append(&transfer->body, bytes, size);
    transfer->changed(transfer);
    return transfer->body.failed ? 0 : size;
}

static bool add_headers(CurlClient *client, CurlTransfer *transfer, const char *lines) {
    char *copy = strdup(lines), *rest = NULL;
    bool ok = copy != NULL;
    for (char *text = copy, *line; ok && (line = strtok_r(text, "\n", &rest)); text = NULL) {
        struct curl_slist *longer = client->slist_append(transfer->header_list, line);
        ok = longer != NULL;
        if (ok) transfer->header_list = longer;
    }
    free(copy);
    return ok;
}

#define SET(option, value)                                                                         \
    (client->easy_setopt(transfer->easy, CURLOPT_##option, value) == CURLE_OK)

bool curl_transfer_begin(CurlClient *client, CurlTransfer *transfer, const CurlRequest *request) {
    transfer->easy = client->easy_init();
    return transfer->easy && add_headers(client, transfer, request->headers) &&
           SET(PRIVATE, transfer) && SET(URL, request->url) && SET(PATH_AS_IS, 1L) &&
           SET(PROTOCOLS_STR, "http,https") && SET(PROXY, "") && SET(NOSIGNAL, 1L) &&
           SET(CUSTOMREQUEST, request->method) &&
           SET(NOBODY, (long)(strcmp(request->method, "HEAD") == 0)) &&
           SET(HTTPHEADER, transfer->header_list) && SET(ACCEPT_ENCODING, "") &&
           SET(HEADERFUNCTION, on_header_line) && SET(HEADERDATA, transfer) &&
           SET(WRITEFUNCTION, on_body) && SET(WRITEDATA, transfer) &&
           (!request->body || (SET(POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size) &&
                               SET(COPYPOSTFIELDS, request->body))) &&
           client->multi_add_handle(client->multi, transfer->easy) == CURLM_OK;
}

void curl_transfer_set_paused(CurlClient *client, CurlTransfer *transfer, bool paused) {
    transfer->is_paused = paused;
    if (!paused && !transfer->is_done) client->easy_pause(transfer->easy, CURLPAUSE_CONT);
}

void curl_transfer_end(CurlClient *client, CurlTransfer *transfer) {
    if (transfer->easy) client->multi_remove_handle(client->multi, transfer->easy);
    client->easy_cleanup(transfer->easy);
    client->slist_free_all(transfer->header_list);
    bytes_free(&transfer->head);
    bytes_free(&transfer->body);
}
