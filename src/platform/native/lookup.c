#include "platform/lookup.h"

#include <string.h>
#include <uv.h>

#include "platform/address.h"
#include "platform/native/calls.h"

_Static_assert(LOOKUP_ONLY_NUMERIC == AI_NUMERICHOST && LOOKUP_V4MAPPED == AI_V4MAPPED &&
                   LOOKUP_ALL == AI_ALL && LOOKUP_ADDRCONFIG == AI_ADDRCONFIG,
               "the flags are passed on as they are");

static int libuv_code(int status) {
    switch (status) {
    case EAI_NONAME:
        return UV_EAI_NONAME;
    case EAI_NODATA:
        return UV_EAI_NODATA;
    case EAI_AGAIN:
        return UV_EAI_AGAIN;
    case EAI_ADDRFAMILY:
        return UV_EAI_ADDRFAMILY;
    case EAI_BADFLAGS:
        return UV_EAI_BADFLAGS;
    case EAI_MEMORY:
        return UV_EAI_MEMORY;
    default:
        return UV_EAI_FAIL;
    }
}

int native_look_up(Loop *loop, const NameQuery *query, Bytes *addresses) {
    struct addrinfo *found, hints = {.ai_socktype = SOCK_STREAM, .ai_flags = query->flags};
    hints.ai_family = query->version == 4 ? AF_INET : query->version == 6 ? AF_INET6 : AF_UNSPEC;
    int status = getaddrinfo(query->name, query->name ? NULL : "0", &hints, &found);
    if (status != 0) return libuv_code(status);
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        SocketAddress address;
        char host[ADDRESS_TEXT_SIZE];
        memcpy(&address, entry->ai_addr, entry->ai_addrlen);
        address_host(&address, host);
        bytes_append(addresses, host, strlen(host) + 1);
    }
    freeaddrinfo(found);
    return addresses->failed ? UV_EAI_MEMORY : 0;
}
