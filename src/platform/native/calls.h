/* The entries of the native platform's table; platform.h says what each does. */
#ifndef GYRE_PLATFORM_NATIVE_CALLS_H
#define GYRE_PLATFORM_NATIVE_CALLS_H

#include "platform/platform.h"

/* io.c */
Io *native_open_io(Platform *platform, Loop *loop);
void native_settle_io(Io *base);
void native_close_io(Io *base);
int native_share_io(Io *base);
Time native_io_timeout(Io *base);
int native_after_fork(Loop *loop);

/* socket.c */
int native_open_socket(Stream *stream, int fd, Socket **socket);

/* lookup.c */
int native_look_up(Loop *loop, const NameQuery *query, Bytes *addresses);

/* child.c and child_run.c */
int native_start_child(Child *child, const ChildCommand *command);
void native_forget_child(Child *child);
int native_run_child(const ChildCommand *command, ChildRun *run);

/* thread.c */
int native_start_thread(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument);
void native_join_thread(Thread *thread);

/* signals.c */
int native_watch_signal(SignalWatch *watch);
void native_unwatch_signal(SignalWatch *watch);

/* facts.c and description.c */
DescriptorKind native_descriptor_kind(int fd);
int native_terminal_size(int fd, int *columns, int *rows);
int64_t native_figure(Figure figure);
char *const *native_environment(void);
int native_describe(Topic topic, Bytes *text);

#endif
