/* HTTP requests through libcurl, which is loaded on first use, and driven by the loop's poller. */
#ifndef GYRE_IO_CURL_H
#define GYRE_IO_CURL_H

#include "base/bytes.h"
#include "io/io.h"

typedef struct CurlClient CurlClient;

/* The strings are borrowed for the call. */
typedef struct CurlRequest {
    const char *url, *method;
    const char *headers; /* "name: value" lines, each ending in a line feed */
    const void *body;    /* may be NULL */
    size_t body_size;
} CurlRequest;

/* Set `changed`, and zero the rest. Redirects are not followed; content encodings are undone. */
typedef struct CurlTransfer {
    /* Something below has changed. Called from the poller, so it must not enter script. */
    void (*changed)(struct CurlTransfer *transfer);
    Bytes head; /* the status line and the headers */
    Bytes body; /* what has come; the owner takes it away */
    bool has_head, is_done;
    const char *failure; /* once done: NULL, or the reason, a static string */

    bool is_paused;
    void *easy, *header_list;
} CurlTransfer;

/* NULL on failure, with a static string in `reason`. */
CurlClient *curl_client_new(Loop *loop, const char **reason);
/* Every transfer has been ended. */
void curl_client_close(CurlClient *client);

/* False when out of memory. End the transfer either way. */
bool curl_transfer_begin(CurlClient *client, CurlTransfer *transfer, const CurlRequest *request);
void curl_transfer_set_paused(CurlClient *client, CurlTransfer *transfer, bool paused);
/* At any moment outside `changed`. */
void curl_transfer_end(CurlClient *client, CurlTransfer *transfer);

#endif
