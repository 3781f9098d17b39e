#include "platform/native/calls.h"
#include "platform/posix/pipe_guard.h"

int native_start_thread(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    pipe_guard_block();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    int error = pthread_create(&thread->id, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return -error;
}

void native_join_thread(Thread *thread) {
    pthread_join(thread->id, NULL);
}
