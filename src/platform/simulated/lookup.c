/* Looking a name up without asking a name server. */
#include "platform/lookup.h"

#include <string.h>
#include <strings.h>

#include "platform/address.h"
#include "platform/simulated/world.h"

/* Whether `name` is `domain`, or lies within it. */
static bool is_within(const char *name, const char *domain) {
    size_t length = strlen(name), size = strlen(domain);
    if (length > 0 && name[length - 1] == '.') length--;
    if (length < size || strncasecmp(name + length - size, domain, size) != 0) return false;
    return length == size || name[length - size - 1] == '.';
}

static int version_of(const char *host) {
    SocketAddress address;
    return address_from_host(host, 0, &address) ? address_version(&address) : 0;
}

/* Appends the addresses that the machine's own list has for a name. */
static void read_hosts_file(Files *disk, const char *name, Bytes *addresses) {
    static const char spaces[] = " \t\r";
    Bytes text = {0};
    if (disk) files_read_all(disk, "/etc/hosts", &text);
    for (char *rest = text.data, *line; (line = strsep(&rest, "\n"));) {
        line[strcspn(line, "#")] = '\0';
        char *words, *host = strtok_r(line, spaces, &words);
        for (char *word; host && (word = strtok_r(NULL, spaces, &words));)
            if (strcasecmp(word, name) == 0) {
                bytes_append(addresses, host, strlen(host) + 1);
                break;
            }
    }
    bytes_free(&text);
}

#define hosts_for_each(host, list)                                                                 \
    for (const char *host = bytes_text(list); host < bytes_text(list) + (list)->size;              \
         host += strlen(host) + 1)

/* The loopback addresses show which versions the query allows, and in which order. */
static void choose(const Bytes *listed, const Bytes *loopbacks, Bytes *addresses) {
    hosts_for_each (loopback, loopbacks)
        hosts_for_each (host, listed)
            if (version_of(host) == version_of(loopback))
                bytes_append(addresses, host, strlen(host) + 1);
}

int simulated_look_up(Loop *loop, const NameQuery *query, Bytes *addresses) {
    Platform *machine = world_of(loop)->machine;
    NameQuery numeric = {query->name, query->version, query->flags | LOOKUP_ONLY_NUMERIC};
    if (machine->look_up(loop, &numeric, addresses) == 0) return 0;

    Bytes listed = {0}, loopbacks = {0};
    read_hosts_file(machine->files, query->name, &listed);
    numeric.name = NULL;
    machine->look_up(loop, &numeric, &loopbacks);
    choose(&listed, &loopbacks, addresses);
    if (!addresses->size && is_within(query->name, "localhost"))
        bytes_append(addresses, loopbacks.data, loopbacks.size);
    bool is_known = listed.size > 0 || !*query->name || is_within(query->name, "invalid");
    bytes_free(&listed);
    bytes_free(&loopbacks);
    if (addresses->size) return 0;
    return is_known ? ERROR_NO_SUCH_NAME : world_refuse(loop, query->name);
}
