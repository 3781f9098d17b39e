/* Descriptions of the machine, and of the running program. */
#include <arpa/inet.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <uv.h>

#include "platform/native/calls.h"

static void append_string(Bytes *json, const char *key, const char *text) {
    bytes_printf(json, "\"%s\":", key);
    bytes_append_json(json, text ? text : "", text ? strlen(text) : 0);
}

static int describe_system(Bytes *json) {
    uv_utsname_t system;
    char host[UV_MAXHOSTNAMESIZE];
    size_t size = sizeof host;
    int status = uv_os_uname(&system);
    if (status == 0) status = uv_os_gethostname(host, &size);
    if (status < 0) return status;

    const char *fields[][2] = {{"type", system.sysname},
                               {"release", system.release},
                               {"version", system.version},
                               {"machine", system.machine},
                               {"hostname", host}};
    for (size_t i = 0; i < countof(fields); i++) {
        bytes_append_text(json, i ? "," : "{");
        append_string(json, fields[i][0], fields[i][1]);
    }
    bytes_append_text(json, "}");
    return 0;
}

static int describe_load(Bytes *json) {
    double uptime, load[3];
    int status = uv_uptime(&uptime);
    if (status < 0) return status;
    uv_loadavg(load);
    bytes_printf(json, "{\"uptime\":%.2f,\"loadavg\":[%.2f,%.2f,%.2f],", uptime, load[0], load[1],
                 load[2]);
    bytes_printf(json, "\"freemem\":%" PRIu64 ",\"totalmem\":%" PRIu64 ",", uv_get_free_memory(),
                 uv_get_total_memory());
    bytes_printf(json, "\"availableParallelism\":%u}", uv_available_parallelism());
    return 0;
}

static int describe_user(Bytes *json) {
    uv_passwd_t user;
    int status = uv_os_get_passwd(&user);
    if (status < 0) return status;
    bytes_printf(json, "{\"uid\":%lu,\"gid\":%lu", (unsigned long)user.uid,
                 (unsigned long)user.gid);
    const char *fields[][2] = {
        {"username", user.username}, {"homedir", user.homedir}, {"shell", user.shell}};
    for (size_t i = 0; i < countof(fields); i++) {
        bytes_append_text(json, ",");
        append_string(json, fields[i][0], fields[i][1]);
    }
    bytes_append_text(json, "}");
    uv_os_free_passwd(&user);
    return 0;
}

static int describe_processors(Bytes *json) {
    uv_cpu_info_t *processors;
    int count;
    int status = uv_cpu_info(&processors, &count);
    if (status < 0) return status;
    bytes_append_text(json, "[");
    for (int i = 0; i < count; i++) {
        const struct uv_cpu_times_s *times = &processors[i].cpu_times;
        bytes_append_text(json, i ? ",{" : "{");
        append_string(json, "model", processors[i].model);
        bytes_printf(json,
                     ",\"speed\":%d,\"times\":{\"user\":%" PRIu64 ",\"nice\":%" PRIu64
                     ",\"sys\":%" PRIu64 ",\"idle\":%" PRIu64 ",\"irq\":%" PRIu64 "}}",
                     processors[i].speed, times->user, times->nice, times->sys, times->idle,
                     times->irq);
    }
    bytes_append_text(json, "]");
    uv_free_cpu_info(processors, count);
    return 0;
}

static void describe_interface(Bytes *json, const uv_interface_address_t *interface) {
    bool is_v6 = interface->address.address4.sin_family == AF_INET6;
    const struct sockaddr_in6 *v6[] = {&interface->address.address6, &interface->netmask.netmask6};
    const struct sockaddr_in *v4[] = {&interface->address.address4, &interface->netmask.netmask4};
    char address[INET6_ADDRSTRLEN], netmask[INET6_ADDRSTRLEN];
    if (is_v6) {
        uv_ip6_name(v6[0], address, sizeof address);
        uv_ip6_name(v6[1], netmask, sizeof netmask);
    } else {
        uv_ip4_name(v4[0], address, sizeof address);
        uv_ip4_name(v4[1], netmask, sizeof netmask);
    }
    const unsigned char *mac = (const unsigned char *)interface->phys_addr;
    append_string(json, "name", interface->name);
    bytes_printf(json, ",\"address\":\"%s\",\"netmask\":\"%s\",\"family\":\"IPv%d\"", address,
                 netmask, is_v6 ? 6 : 4);
    bytes_printf(json, ",\"mac\":\"%02x:%02x:%02x:%02x:%02x:%02x\",\"internal\":%s", mac[0], mac[1],
                 mac[2], mac[3], mac[4], mac[5], interface->is_internal ? "true" : "false");
    if (is_v6) bytes_printf(json, ",\"scopeid\":%" PRIu32, v6[0]->sin6_scope_id);
}

static int describe_interfaces(Bytes *json) {
    uv_interface_address_t *interfaces;
    int count;
    int status = uv_interface_addresses(&interfaces, &count);
    if (status < 0) return status;
    bytes_append_text(json, "[");
    for (int i = 0; i < count; i++) {
        bytes_append_text(json, i ? ",{" : "{");
        describe_interface(json, &interfaces[i]);
        bytes_append_text(json, "}");
    }
    bytes_append_text(json, "]");
    uv_free_interface_addresses(interfaces, count);
    return 0;
}

static int describe_program_name(Bytes *text) {
    bytes_append_text(text, program_invocation_name);
    return 0;
}

static int describe_program_path(Bytes *text) {
    char path[PATH_MAX];
    size_t size = sizeof path;
    int status = uv_exepath(path, &size);
    if (status == 0) bytes_append(text, path, size);
    return status;
}

int native_describe(Topic topic, Bytes *text) {
    static int (*const describers[])(Bytes *) = {
        [TOPIC_SYSTEM] = describe_system,
        [TOPIC_LOAD] = describe_load,
        [TOPIC_USER] = describe_user,
        [TOPIC_PROCESSORS] = describe_processors,
        [TOPIC_INTERFACES] = describe_interfaces,
        [TOPIC_PROGRAM_NAME] = describe_program_name,
        [TOPIC_PROGRAM_PATH] = describe_program_path,
    };
    int status = describers[topic](text);
    return text->failed ? -ENOMEM : status;
}
