/* Where a socket is: an Internet address and a port, a path, or an abstract name, which
 * is that of a Unix socket without a file. */
#ifndef GYRE_PLATFORM_ADDRESS_H
#define GYRE_PLATFORM_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/un.h>

#include "base/bytes.h"

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
} SocketAddress;

enum {
    ADDRESS_TEXT_SIZE = INET6_ADDRSTRLEN
};

/* False unless `host` is numeric. */
bool address_from_host(const char *host, int port, SocketAddress *address);
/* False for a path that is empty, or would be cut short and so name another file. */
bool address_from_path(const char *path, SocketAddress *address);
/* A path, or after a zero byte an abstract name. False also if it holds any other zero byte. */
bool address_from_name(const char *name, size_t size, SocketAddress *address);
bool address_is_abstract(const SocketAddress *address);

/* 4 or 6; 0 for a path or a name. */
int address_version(const SocketAddress *address);
/* Appends "127.0.0.1 port 80", the path, or "@name". */
void address_describe(const SocketAddress *address, Bytes *text);

/* The rest are for Internet addresses. */

void address_host(const SocketAddress *address, char host[ADDRESS_TEXT_SIZE]);
int address_port(const SocketAddress *address);
void address_set_port(SocketAddress *address, int port);
/* The same address as a socket of that version sees it: 127.0.0.1 is ::ffff:127.0.0.1 to IPv6. One
 * that the version cannot express is returned as it is. */
SocketAddress address_for_version(const SocketAddress *address, int version);
bool address_has_same_host(const SocketAddress *a, const SocketAddress *b);
/* 0.0.0.0 or :: */
bool address_is_wildcard(const SocketAddress *address);
/* Whether connecting to it uses the loopback interface, as it does for a wildcard. */
bool address_is_loopback(const SocketAddress *address);

#endif
