#include "platform/address.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <string.h>

/* An IPv4 address within an IPv6 one follows these bytes. */
static const uint8_t mapped_prefix[12] = {[10] = 0xff, 0xff};

bool address_from_host(const char *host, int port, SocketAddress *address) {
    memset(address, 0, sizeof *address);
    address->any.sa_family = strchr(host, ':') ? AF_INET6 : AF_INET;
    address_set_port(address, port);
    if (address->any.sa_family == AF_INET) return inet_pton(AF_INET, host, &address->v4.sin_addr);

    char text[ADDRESS_TEXT_SIZE] = {0};
    size_t length = strcspn(host, "%");
    if (length >= sizeof text) return false;
    memcpy(text, host, length);
    if (host[length]) address->v6.sin6_scope_id = if_nametoindex(host + length + 1);
    return inet_pton(AF_INET6, text, &address->v6.sin6_addr);
}

bool address_from_path(const char *path, SocketAddress *address) {
    return address_from_name(path, strlen(path), address);
}

bool address_from_name(const char *name, size_t size, SocketAddress *address) {
    if (size == 0 || size >= sizeof address->local.sun_path || memchr(name + 1, 0, size - 1))
        return false;
    address->local = (struct sockaddr_un){.sun_family = AF_UNIX};
    memcpy(address->local.sun_path, name, size);
    return true;
}

bool address_is_abstract(const SocketAddress *address) {
    return address->any.sa_family == AF_UNIX && !address->local.sun_path[0];
}

int address_version(const SocketAddress *address) {
    return address->any.sa_family == AF_INET ? 4 : address->any.sa_family == AF_INET6 ? 6 : 0;
}

void address_describe(const SocketAddress *address, Bytes *text) {
    if (!address_version(address)) {
        bool is_abstract = address_is_abstract(address);
        bytes_printf(text, "%s%s", is_abstract ? "@" : "", address->local.sun_path + is_abstract);
        return;
    }
    char host[ADDRESS_TEXT_SIZE];
    address_host(address, host);
    bytes_printf(text, "%s port %d", host, address_port(address));
}

void address_host(const SocketAddress *address, char host[ADDRESS_TEXT_SIZE]) {
    if (address_version(address) == 4)
        inet_ntop(AF_INET, &address->v4.sin_addr, host, ADDRESS_TEXT_SIZE);
    else
        inet_ntop(AF_INET6, &address->v6.sin6_addr, host, ADDRESS_TEXT_SIZE);
}

int address_port(const SocketAddress *address) {
    return ntohs(address_version(address) == 4 ? address->v4.sin_port : address->v6.sin6_port);
}

void address_set_port(SocketAddress *address, int port) {
    *(address_version(address) == 4 ? &address->v4.sin_port : &address->v6.sin6_port) =
        htons((uint16_t)port);
}

SocketAddress address_for_version(const SocketAddress *address, int version) {
    SocketAddress other = *address;
    if (version == 6 && address_version(address) == 4) {
        other.v6 = (struct sockaddr_in6){AF_INET6, address->v4.sin_port};
        memcpy(other.v6.sin6_addr.s6_addr, mapped_prefix, sizeof mapped_prefix);
        memcpy(other.v6.sin6_addr.s6_addr + sizeof mapped_prefix, &address->v4.sin_addr,
               sizeof address->v4.sin_addr);
    } else if (version == 4 && address_version(address) == 6 &&
               IN6_IS_ADDR_V4MAPPED(&address->v6.sin6_addr)) {
        other.v4 = (struct sockaddr_in){AF_INET, address->v6.sin6_port};
        memcpy(&other.v4.sin_addr, address->v6.sin6_addr.s6_addr + sizeof mapped_prefix,
               sizeof other.v4.sin_addr);
    }
    return other;
}

bool address_has_same_host(const SocketAddress *a, const SocketAddress *b) {
    SocketAddress long_a = address_for_version(a, 6), long_b = address_for_version(b, 6);
    return IN6_ARE_ADDR_EQUAL(&long_a.v6.sin6_addr, &long_b.v6.sin6_addr);
}

bool address_is_wildcard(const SocketAddress *address) {
    SocketAddress plain = address_for_version(address, 4);
    if (address_version(&plain) == 4) return plain.v4.sin_addr.s_addr == htonl(INADDR_ANY);
    return IN6_IS_ADDR_UNSPECIFIED(&plain.v6.sin6_addr);
}

bool address_is_loopback(const SocketAddress *address) {
    SocketAddress plain = address_for_version(address, 4);
    if (address_is_wildcard(&plain)) return true;
    if (address_version(&plain) == 6) return IN6_IS_ADDR_LOOPBACK(&plain.v6.sin6_addr);
    return ntohl(plain.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}
