/* A loop in virtual time on a simulated platform, with sockets and no engine. */
#ifndef GYRE_TESTS_SOCKET_RIG_H
#define GYRE_TESTS_SOCKET_RIG_H

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/simulated/simulated.h"
#include "platform/socket.h"
#include "unit.h"

typedef struct Rig {
    Loop loop;
    Scheduler *scheduler;
    Platform *platform;
} Rig;

/* A socket, and what has been reported of it. */
typedef struct Peer {
    Stream *stream;
    bool is_ready, has_finished;
    int status;
} Peer;

static inline void rig_open(Rig *rig, Platform *machine, Files *(*new_files)(const Scheduler *)) {
    rig->scheduler = virtual_scheduler_new(NULL);
    rig->platform = simulated_platform_new(machine, new_files(rig->scheduler), false);
    assert_non_null(rig->platform);
    Io *io = rig->platform->open_io(rig->platform, &rig->loop);
    assert_true(io && loop_init(&rig->loop, rig->scheduler, &io->poller));
}

static inline void rig_close(Rig *rig) {
    Io *io = io_of(&rig->loop);
    while (!list_is_empty(&io->streams))
        stream_close(container_of(io->streams.next, Stream, link));
    loop_drop_tasks(&rig->loop);
    rig->platform->close_io(io);
    loop_destroy(&rig->loop);
    rig->platform->free(rig->platform);
    rig->scheduler->type->free(rig->scheduler);
}

static inline void rig_turn(Rig *rig) {
    loop_poll(&rig->loop, TIME_AT_ONCE);
    for (Task *task; (task = queue_shift(&rig->loop.ready));)
        task->type->run(task, &rig->loop);
}

static inline void peer_on_ready(void *owner) {
    ((Peer *)owner)->is_ready = true;
}

static inline void peer_on_finished(void *owner, int status) {
    Peer *peer = owner;
    peer->has_finished = true;
    peer->status = status;
}

static inline void peer_init(Rig *rig, Peer *peer, StreamKind kind) {
    static const StreamEvents events = {peer_on_ready, peer_on_finished};
    *peer = (Peer){stream_new(&rig->loop, kind, &events, peer)};
    assert_non_null(peer->stream);
}

/* A name that begins with a slash is a Unix socket's. */
static inline StreamKind kind_for(const char *name) {
    return name[0] == '/' ? STREAM_PIPE : STREAM_TCP;
}

static inline SocketAddress address_for(const char *name, int port) {
    SocketAddress address;
    assert_true(kind_for(name) == STREAM_PIPE ? address_from_path(name, &address)
                                              : address_from_host(name, port, &address));
    return address;
}

static inline int peer_listen(Rig *rig, Peer *server, const char *name, int port) {
    peer_init(rig, server, kind_for(name));
    SocketAddress address = address_for(name, port);
    int status = socket_bind_to(server->stream, &address, false);
    return status < 0 ? status : socket_listen(server->stream, 8);
}

/* How the attempt has ended. */
static inline int peer_connect(Rig *rig, Peer *client, const char *name, int port) {
    peer_init(rig, client, kind_for(name));
    SocketAddress address = address_for(name, port);
    int status = socket_connect_to(client->stream, &address);
    if (status < 0) return status;
    rig_turn(rig);
    assert_true(client->has_finished);
    client->has_finished = false;
    return client->status;
}

static inline void peer_accept(Rig *rig, Peer *server, Peer *accepted) {
    assert_true(server->is_ready);
    server->is_ready = false;
    peer_init(rig, accepted, server->stream->kind);
    assert_int_equal(socket_accept(server->stream, accepted->stream), 0);
}

static inline int peer_port(const Peer *peer) {
    SocketAddress address;
    assert_int_equal(socket_name(peer->stream, SOCKET_LOCAL, &address), 0);
    return address_port(&address);
}

static inline int peer_write(Peer *peer, const char *text) {
    return stream_write(peer->stream, &(Piece){text, strlen(text)}, 1);
}

/* For a socket with no bytes to give: why not. */
static inline int peer_read_failure(Peer *peer) {
    char byte;
    return (int)stream_read(peer->stream, &byte, 1);
}

static inline void assert_receives(Rig *rig, Peer *peer, const char *expected) {
    char text[64] = {0};
    peer->is_ready = false;
    assert_int_equal(stream_start_reading(peer->stream), 0);
    rig_turn(rig);
    assert_true(peer->is_ready);
    assert_int_equal(stream_read(peer->stream, text, sizeof text - 1), strlen(expected));
    assert_string_equal(text, expected);
}

#endif
