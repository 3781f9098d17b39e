/* A fork is a snapshot of the simulated platform, on the real machine and over the real disk. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "platform/native/native.h"
#include "socket_rig.h"

typedef struct Service {
    const char *name;
    int port;
    Peer server, client, accepted;
    Peer waiting; /* connected, and not yet accepted */
} Service;

typedef struct Program {
    Rig rig;
    Service tcp, local;
    int on_disk, in_view; /* open files */
} Program;

static void start_service(Rig *rig, Service *service, const char *name) {
    service->name = name;
    assert_int_equal(peer_listen(rig, &service->server, name, 0), 0);
    service->port = kind_for(name) == STREAM_TCP ? peer_port(&service->server) : 0;
    assert_int_equal(peer_connect(rig, &service->client, name, service->port), 0);
    peer_accept(rig, &service->server, &service->accepted);
    assert_int_equal(peer_write(&service->client, "under way"), 0);
    assert_int_equal(peer_connect(rig, &service->waiting, name, service->port), 0);
}

/* Uses up all that was under way at the fork, and then closes the server and starts it again. */
static void finish_service(Rig *rig, Service *service, const char *word) {
    Peer accepted, client;
    assert_receives(rig, &service->accepted, "under way");
    assert_int_equal(peer_write(&service->accepted, word), 0);
    assert_receives(rig, &service->client, word);
    peer_accept(rig, &service->server, &accepted);
    stream_close(accepted.stream);
    assert_int_equal(peer_read_failure(&service->waiting), ERROR_END_OF_FILE);

    stream_close(service->server.stream);
    assert_int_equal(peer_connect(rig, &client, service->name, service->port),
                     service->port ? -ECONNREFUSED : -ENOENT);
    stream_close(client.stream);
    assert_int_equal(peer_listen(rig, &service->server, service->name, service->port), 0);
    assert_int_equal(peer_connect(rig, &client, service->name, service->port), 0);
    stream_close(client.stream);
}

static void assert_reads(Files *files, int fd, int64_t position, const char *expected) {
    char text[64] = {0};
    assert_int_equal(files->read(files, fd, text, sizeof text - 1, position), strlen(expected));
    assert_string_equal(text, expected);
}

static void finish(Program *program, const char *word) {
    Files *files = program->rig.platform->files;
    finish_service(&program->rig, &program->tcp, word);
    finish_service(&program->rig, &program->local, word);
    assert_reads(files, program->on_disk, FILE_OWN_POSITION, "cdef");
    assert_reads(files, program->in_view, 0, "!");
    files->write(files, program->in_view, word, strlen(word), FILE_OWN_POSITION);
    assert_reads(files, program->in_view, 1, word);
    files->close(files, program->on_disk);
    files->close(files, program->in_view);
    rig_close(&program->rig);
}

static void both_copies_go_on(void **state) {
    char folder[] = "/tmp/gyre-test-XXXXXX", old[64], new[64], socket[64], start[2];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(old, sizeof old, "%s/old", folder);
    (void)snprintf(new, sizeof new, "%s/new", folder);
    (void)snprintf(socket, sizeof socket, "%s/socket", folder);
    int fd = open(old, O_WRONLY | O_CREAT, S_IRWXU);
    assert_int_equal(write(fd, "abcdef", 6), 6);
    close(fd);

    Program program;
    Rig *rig = &program.rig;
    rig_open(rig, native_platform(), private_files_new);
    Files *files = rig->platform->files;
    start_service(rig, &program.tcp, "127.0.0.1");
    start_service(rig, &program.local, socket);
    program.on_disk = files->open(files, old, O_RDONLY, 0);
    program.in_view = files->open(files, new, O_RDWR | O_CREAT, S_IRWXU);
    assert_int_equal(files->read(files, program.on_disk, start, 2, FILE_OWN_POSITION), 2);
    assert_int_equal(files->write(files, program.in_view, "!", 1, FILE_OWN_POSITION), 1);

    /* One copy runs before the original and one after it, each while the other is still whole. */
    int go[2], status;
    assert_int_equal(pipe(go), 0);
    pid_t copies[2];
    for (int i = 0; i < 2; i++) {
        rig->platform->before_fork(&rig->loop);
        if ((copies[i] = fork()) > 0) continue;
        setenv("CMOCKA_TEST_ABORT", "1", true);
        close(go[1]);
        if (i == 1) assert_int_equal(read(go[0], start, 1), 0);
        assert_int_equal(rig->platform->after_fork(&rig->loop), 0);
        finish(&program, i == 0 ? "first copy" : "last copy");
        _exit(EXIT_SUCCESS);
    }
    assert_true(waitpid(copies[0], &status, 0) > 0 && status == 0);
    finish(&program, "original");
    close(go[0]);
    close(go[1]);
    assert_true(waitpid(copies[1], &status, 0) > 0 && status == 0);

    assert_int_equal(unlink(old), 0);
    assert_int_equal(rmdir(folder), 0); /* so nothing else is there */
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_copies_go_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
