/* Tasks that any thread hands to a runtime. */
#include <stdlib.h>

#include "api/runtime.h"

typedef struct Post {
    PostedResult posted;
    gyre_runtime *runtime;
    gyre_task *task;
    void *context;
} Post;

static Post take_post(Task *task, Loop *loop) {
    Post *queued = container_of(task, Post, posted.task);
    Post post = *queued;
    free(queued);
    if (--post.runtime->post_count == 0) wait_end(loop, &post.runtime->posts);
    return post;
}

static void run_post(Task *task, Loop *loop) {
    Post post = take_post(task, loop);
    Engine *engine = engine_of_loop(loop);
    engine->depth++; /* as in a script's callback, microtasks wait until it returns */
    Caller caller = runtime_begin_callback(post.runtime);
    post.task(post.runtime, post.context);
    runtime_end_callback(post.runtime, &caller);
    engine->depth--;
}

static void drop_post(Task *task, Loop *loop) {
    Post post = take_post(task, loop);
    post.task(NULL, post.context);
}

gyre_status gyre_post(gyre_runtime *runtime, gyre_task *task, void *context) {
    static const TaskType type = {"gyre_post", run_post, drop_post};
    if (!runtime || !task) return GYRE_ERROR_MISUSE;
    Post *post = malloc(sizeof *post);
    if (!post) return GYRE_ERROR_MEMORY;
    *post = (Post){.posted.source = {.reach = REACH_OUTSIDE, .label = type.label},
                   .runtime = runtime,
                   .task = task,
                   .context = context};
    task_init(&post->posted.task, &type);
    runtime->post_count++;
    loop_post(&runtime->agent->engine.loop, &post->posted);
    return GYRE_OK;
}

bool runtime_hold_for_posts(gyre_runtime *runtime) {
    if (runtime->post_count == 0) return false;
    if (!runtime->posts.active)
        wait_begin(&runtime->agent->engine.loop, &runtime->posts, WAIT_EMBEDDER, "gyre_post", NULL);
    return true;
}
