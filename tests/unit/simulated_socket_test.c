/* The simulated platform with no machine under it. This program links no libuv. */
#include <stdlib.h>
#include <sys/stat.h>

#include "platform/child.h"
#include "platform/lookup.h"
#include "socket_rig.h"

typedef struct Connection {
    Peer server, client, accepted;
} Connection;

static int set_up(void **state) {
    rig_open(*state = test_malloc(sizeof(Rig)), NULL, empty_files_new);
    return 0;
}

static int tear_down(void **state) {
    rig_close(*state);
    test_free(*state);
    return 0;
}

static void connect_at(Rig *rig, Connection *both, const char *name) {
    assert_int_equal(peer_listen(rig, &both->server, name, 80), 0);
    assert_int_equal(peer_connect(rig, &both->client, name, 80), 0);
    peer_accept(rig, &both->server, &both->accepted);
}

static void one_direction_ends_and_the_other_goes_on(void **state) {
    static const char *const names[] = {"127.0.0.1", "::1", "/socket"};
    Connection all[countof(names)];
    for (Connection *both = all; both < all + countof(all); both++) {
        connect_at(*state, both, names[both - all]);
        assert_int_equal(peer_read_failure(&both->accepted), -EAGAIN);
        assert_int_equal(peer_write(&both->client, "question"), 0);
        assert_int_equal(stream_shut_down(both->client.stream), 0);
        assert_int_equal(peer_write(&both->client, "more"), -EPIPE);
        assert_receives(*state, &both->accepted, "question");
        assert_int_equal(peer_read_failure(&both->accepted), ERROR_END_OF_FILE);
        assert_int_equal(peer_write(&both->accepted, "answer"), 0);
        assert_receives(*state, &both->client, "answer");
    }
}

static void closing_with_bytes_unread_is_a_reset(void **state) {
    Connection both;
    connect_at(*state, &both, "127.0.0.1");
    peer_write(&both.client, "unread");
    peer_write(&both.accepted, "last words");
    stream_close(both.accepted.stream);
    assert_receives(*state, &both.client, "last words");
    assert_int_equal(peer_read_failure(&both.client), -ECONNRESET);
    assert_int_equal(peer_write(&both.client, "hello?"), -EPIPE);
}

static void only_tcp_takes_a_write_after_the_peer_has_closed(void **state) {
    Connection tcp, local;
    connect_at(*state, &tcp, "127.0.0.1");
    connect_at(*state, &local, "/socket");
    stream_close(tcp.accepted.stream);
    stream_close(local.accepted.stream);
    assert_int_equal(peer_write(&tcp.client, "lost"), 0);
    assert_int_equal(peer_write(&tcp.client, "refused"), -EPIPE);
    assert_int_equal(peer_write(&local.client, "refused"), -EPIPE);
}

static void a_large_write_waits_for_its_reader(void **state) {
    Connection both;
    connect_at(*state, &both, "127.0.0.1");
    Piece large = {.size = 4 << 20};
    char *bytes = calloc(1, large.size);
    large.data = bytes;
    assert_int_equal(stream_write(both.client.stream, &large, 1), STREAM_IN_PROGRESS);
    rig_turn(*state);
    assert_false(both.client.has_finished);
    assert_int_equal(stream_read(both.accepted.stream, bytes, large.size), large.size);
    rig_turn(*state);
    assert_true(both.client.has_finished);
    free(bytes);
}

static void a_wildcard_takes_both_versions_and_its_whole_port(void **state) {
    Peer server, rival, client, accepted;
    assert_int_equal(peer_listen(*state, &server, "::", 0), 0);
    int port = peer_port(&server);
    assert_int_equal(peer_listen(*state, &rival, "127.0.0.1", port), -EADDRINUSE);
    assert_int_equal(peer_connect(*state, &client, "127.0.0.1", port + 1), -ECONNREFUSED);
    assert_int_equal(peer_connect(*state, &client, "127.0.0.2", port), 0);
    peer_accept(*state, &server, &accepted);

    SocketAddress address;
    char host[ADDRESS_TEXT_SIZE];
    assert_int_equal(socket_name(accepted.stream, SOCKET_REMOTE, &address), 0);
    address_host(&address, host);
    assert_string_equal(host, "::ffff:127.0.0.1");
    assert_int_equal(address_port(&address), peer_port(&client));
}

static void a_unix_socket_is_a_file_of_the_view(void **state) {
    Files *files = ((Rig *)*state)->platform->files;
    Peer server, other;
    assert_int_equal(peer_connect(*state, &other, "/socket", 0), -ENOENT);
    assert_int_equal(peer_listen(*state, &server, "/socket", 0), 0);
    assert_int_equal(files_type_of(files, "/socket"), S_IFSOCK);
    assert_int_equal(peer_listen(*state, &other, "/socket", 0), -EADDRINUSE);
    assert_int_equal(files->symlink(files, "socket", "/link"), 0);
    assert_int_equal(peer_connect(*state, &other, "/link", 0), 0);
    stream_close(server.stream);
    assert_int_equal(files_type_of(files, "/socket"), 0);
}

static void what_needs_a_machine_fails(void **state) {
    Rig *rig = *state;
    Bytes found = {0};
    assert_int_equal(rig->platform->look_up(&rig->loop, &(NameQuery){"localhost", 4}, &found), 0);
    assert_string_equal(found.data, "127.0.0.1");
    bytes_free(&found);
    assert_int_equal(rig->platform->look_up(&rig->loop, &(NameQuery){"far.test"}, &found),
                     ERROR_LEAVES_MACHINE);
    ChildCommand command = {.file = "true"};
    assert_int_equal(child_run(&rig->loop, &command, &(ChildRun){0}, "run"), -ENOSYS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
        TEST(one_direction_ends_and_the_other_goes_on),
        TEST(closing_with_bytes_unread_is_a_reset),
        TEST(only_tcp_takes_a_write_after_the_peer_has_closed),
        TEST(a_large_write_waits_for_its_reader),
        TEST(a_wildcard_takes_both_versions_and_its_whole_port),
        TEST(a_unix_socket_is_a_file_of_the_view),
        TEST(what_needs_a_machine_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
