#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "platform/process/fork_server_inside.h"

typedef union Control {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
} Control;

/* A failure is ignored: if the other side has died, the next read finds the channel's end. */
void channel_send(int channel, int descriptor) {
    Control control = {.room = {0}};
    control.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &descriptor, sizeof descriptor);
    struct msghdr message = {.msg_iov = &(struct iovec){(char[]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = descriptor < 0 ? 0 : sizeof control};
    sendmsg(channel, &message, MSG_NOSIGNAL);
}

bool channel_receive(int channel, int *descriptor) {
    Control control;
    struct msghdr message = {.msg_iov = &(struct iovec){(char[]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    *descriptor = -1;
    if (TEMP_FAILURE_RETRY(recvmsg(channel, &message, MSG_CMSG_CLOEXEC)) != 1) return false;
    if (CMSG_FIRSTHDR(&message)) memcpy(descriptor, CMSG_DATA(&control.header), sizeof *descriptor);
    return true;
}
