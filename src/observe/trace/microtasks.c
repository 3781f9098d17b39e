/* The engine keeps one number for us in each job, its tag. That is the position of the job's then()
 * while it waits for its promise, and its task's id once it is queued. */
#include "observe/trace/microtasks.h"

#include "observe/trace/calls.h"
#include "observe/trace/document.h"
#include "observe/trace/sources.h"

/* Why a job is needed, if not to call a callback. docs/trace.md explains each. */
static const char adopt[] = "adopt", follow[] = "follow", pass[] = "pass";

/* The tag of the reaction that an `adopt` job attaches. The tag of a position is always larger. */
enum {
    FOLLOWER_TAG = 1
};

static uint64_t tag_of(Position position) {
    return (uint64_t)position.source << 32 | (uint32_t)position.line;
}

static Position position_in(const Recorder *recorder, uint64_t tag) {
    uint32_t source = tag >> 32;
    if (!source) return (Position){0};
    return (Position){sources_find(recorder, source).name, source, (int)(uint32_t)tag};
}

static uint64_t tag_new_reaction(JSWatcher *watcher, JSContext *ctx, JSWatchCaller caller) {
    ThreadTrace *trace = container_of(watcher, ThreadTrace, watcher);
    if (caller == JS_CALLER_UNWATCHED || !recorder_lock(trace->recorder)) return 0;
    const TaskRecord *task = thread_trace_top_task(trace);
    uint64_t tag = caller == JS_CALLER_WATCHED     ? tag_of(thread_trace_frame_position(trace))
                   : task && task->reason == adopt ? FOLLOWER_TAG
                                                   : 0;
    recorder_unlock(trace->recorder);
    return tag;
}

/* Whether the program gave then() a function that is not traced, as in `.then(console.log)`. The
 * engine's own helpers, such as those of Promise.all, are not worth a frame. */
static bool calls_untraced(const JSWatchJob *job) {
    return job->tag > FOLLOWER_TAG && !job->is_watched && !job->is_helper &&
           JS_IsObject(job->callee);
}

static const char *label_of(const JSWatchJob *job) {
    if (job->is_watched && job->kind == JS_JOB_AWAIT) return "await";
    return job->is_watched || calls_untraced(job) ? "promise reaction" : "promise job";
}

static const char *reason_of(const JSWatchJob *job) {
    if (job->kind == JS_JOB_THENABLE) return adopt;
    if (job->kind != JS_JOB_REACTION) return NULL;
    if (job->tag == FOLLOWER_TAG) return follow;
    return job->is_helper || JS_IsUndefined(job->callee) ? pass : NULL;
}

/* Whether the job is queued by the result, or the `await`, of the function that has just left. */
static bool is_due_to_left_frame(const ThreadTrace *trace, const JSWatchJob *job) {
    const LeftFrame *left = &trace->left;
    if (!left->position.file) return false;
    if (left->was_outermost && job->caller == JS_CALLER_NONE) return true;
    return left->interrupt_counter == JS_GetInterruptCounter(trace->engine->ctx);
}

static void record_enqueue(ThreadTrace *trace, const JSWatchJob *job, const LoopEvent *seen) {
    Recorder *recorder = trace->recorder;
    const Frame *frame = thread_trace_top_frame(trace);
    /* No step says when an untraced function ends. It has, if the engine passes its result on. */
    if (frame && frame->is_untraced && job->is_stack_empty)
        thread_trace_pop(trace, job->is_reject ? "throw" : "return", (Position){0});

    Cause step = thread_trace_cause(trace);
    if (is_due_to_left_frame(trace, job)) step.position = trace->left.position;
    TaskRecord *task = (TaskRecord *)origins_add_task(&recorder->origins, seen, &step);
    if (!task) return;
    task->reason = reason_of(job);
    task->attached = position_in(recorder, job->tag);
    task->calls_untraced = calls_untraced(job);
    thread_trace_add(trace, &(Event){.type = EVENT_ENQUEUE,
                                     .id = seen->id,
                                     .name = seen->name,
                                     .label = seen->label,
                                     .reason = task->reason,
                                     .cause = step,
                                     .attached = task->attached});
}

static uint64_t tag_queued_job(JSWatcher *watcher, JSContext *ctx, const JSWatchJob *job) {
    ThreadTrace *trace = container_of(watcher, ThreadTrace, watcher);
    const char *label = trace->job_label ? trace->job_label : label_of(job);
    trace->job_label = NULL;
    if (trace->engine->stopped || !recorder_lock(trace->recorder)) return 0;
    if (job->kind != JS_JOB_FUNCTION) document_record_change(trace, false);
    Observer *observer = &trace->recorder->observer;
    uint64_t id = observer_next_id(observer, &observer->last_task_id);
    record_enqueue(trace, job, &(LoopEvent){.id = id, .name = "microtask", .label = label});
    recorder_unlock(trace->recorder);
    return id;
}

static void before_enqueue(EngineHooks *hooks, const char *label) {
    container_of(hooks, ThreadTrace, hooks)->job_label = label;
}

static void before_job(EngineHooks *hooks) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    JSWatchJob job;
    JS_GetPendingJob(trace->engine->rt, &job);
    if (!recorder_lock(trace->recorder)) return;
    document_record_change(trace, true);
    thread_trace_start_task(trace, job.tag);
    const TaskRecord *task = thread_trace_top_task(trace);
    Position call = task && task->calls_untraced ? task->attached : (Position){0};
    recorder_unlock(trace->recorder);
    if (call.file) calls_push_untraced(trace, &job, call);
}

static void after_job(EngineHooks *hooks) {
    ThreadTrace *trace = container_of(hooks, ThreadTrace, hooks);
    if (!recorder_lock(trace->recorder)) return;
    document_record_change(trace, true);
    thread_trace_end_task(trace);
    recorder_unlock(trace->recorder);
}

void microtasks_set_hooks(ThreadTrace *trace) {
    trace->watcher.new_reaction = tag_new_reaction;
    trace->watcher.queue_job = tag_queued_job;
    trace->hooks.before_enqueue = before_enqueue;
    trace->hooks.before_job = before_job;
    trace->hooks.after_job = after_job;
}
