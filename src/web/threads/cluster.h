/* What a main agent and all its workers share. It belongs to the main agent, which outlives them.
 */
#ifndef GYRE_WEB_THREADS_CLUSTER_H
#define GYRE_WEB_THREADS_CLUSTER_H

#include "agent/agent.h"

typedef struct Cluster {
    /* Guards the lists and their members. Recursive, as a finalizer may close a port at any
     * allocation. No script runs, and no thread waits, while it is held. */
    Lock lock;
    Link endpoints, broadcasters; /* see messaging/endpoint.h */
    Link workers;                 /* those that still run script; see worker.c */
    Link waiters;                 /* see atomics.c */
    atomic_uint last_thread_id;

    /* A page ends when no thread has anything left to do, though idle workers remain. So its loop
     * is held for as long as there is work: a busy worker, or a result on its way to a thread. */
    Agent *main;
    atomic_size_t work;
    Source work_source;
    PostedResult work_done;
    atomic_bool work_done_is_posted;
} Cluster;

/* NULL, with an exception pending, when out of memory. */
Cluster *cluster_of(JSContext *ctx);

static inline void cluster_lock(Cluster *cluster) {
    lock_acquire(&cluster->lock);
}

static inline void cluster_unlock(Cluster *cluster) {
    lock_release(&cluster->lock);
}

/* On the thread of `agent`. They do nothing on Node, where an idle worker holds its parent. */
void cluster_work_begin(Cluster *cluster, Agent *agent);
void cluster_work_end(Cluster *cluster, Agent *agent);

/* Like loop_post(), from the thread of `sender`, but the result counts as `work` until it arrives.
 * Its `run` must begin with cluster_receive(), and its `drop` must call cluster_work_end(). */
void cluster_post(Cluster *cluster, Agent *sender, Loop *loop, PostedResult *result);
void cluster_receive(Cluster *cluster, Agent *agent);

#endif
