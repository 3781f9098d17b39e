/* gyre: the JavaScript event loop, in C.
 *
 * Errors. A function that returns gyre_status gives a negative one on failure, and gyre_error()
 * then has the reason. No function exits the process.
 * Ownership. Strings and options are copied or only read during the call, unless stated.
 * Threads. A runtime belongs to one thread at a time, unless a function says "from any thread".
 * Separate runtimes share nothing.
 * Callbacks. A gyre_function or a gyre_task may call script, use handles, import modules and define
 * functions. No callback may load a program or turn the loop: that is misuse.
 * Signals. No handler is installed without `handle_signals`, and a closed pipe raises no SIGPIPE.
 * The exception is a script's child process: libuv handles SIGCHLD while one runs, and then resets
 * it to the default. A program with a SIGCHLD handler of its own needs GYRE_NO_PROCESSES.
 * Options. Zero an options struct, then set what you need: zero is always the default. */
#ifndef GYRE_H
#define GYRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GYRE_VERSION "0.1.0"

#define GYRE_API __attribute__((visibility("default")))

typedef struct gyre_runtime gyre_runtime;

typedef enum gyre_status {
    GYRE_OK = 0,
    GYRE_MORE = 1,          /* work remains */
    GYRE_ERROR_MISUSE = -1, /* a bad argument, or a call that is not allowed at this moment */
    GYRE_ERROR_MEMORY = -2, /* out of memory, or of descriptors */
    GYRE_ERROR_SYSTEM = -3, /* a file could not be read or written */
    GYRE_ERROR_SCRIPT = -4, /* script threw */
    GYRE_ERROR_STOPPED = -5 /* the program has ended: it exited, failed or was interrupted */
} gyre_status;

typedef enum gyre_host {
    GYRE_HOST_NODE,
    GYRE_HOST_NODE10,
    GYRE_HOST_BROWSER
} gyre_host;

typedef enum gyre_stream {
    GYRE_STDOUT = 1,
    GYRE_STDERR = 2
} gyre_stream;

/* What scripts cannot reach. This is a convenience, not a sandbox. */
enum {
    GYRE_NO_FILES = 1,
    GYRE_NO_NETWORK = 2,
    GYRE_NO_PROCESSES = 4
};

typedef enum gyre_action_kind {
    GYRE_ACTION_CLICK, /* `text` is a selector */
    GYRE_ACTION_TYPE,  /* `text` is typed into the element that has the focus */
    GYRE_ACTION_PRESS  /* `text` names a key: "Enter", "Shift+Tab", "a" */
} gyre_action_kind;

/* One thing that a page's user does. */
typedef struct gyre_action {
    gyre_action_kind kind;
    const char *text;
} gyre_action;

typedef struct gyre_options {
    gyre_host host;
    bool virtual_time;     /* no waiting, and the same order every time */
    const char *schedule;  /* a token from gyre_explore() to replay; implies virtual time */
    size_t memory_limit;   /* bytes of JavaScript heap, for each thread; 0 for none */
    size_t stack_size;     /* bytes of the calling thread's stack that script may use; 0 for 1 MB */
    unsigned without;      /* GYRE_NO_… */
    bool handle_signals;   /* lets scripts install signal handlers, which are process-wide */
    const char *exec_path; /* process.execPath; NULL for the running program */
    const char *const *arguments; /* what follows the script in process.argv; NULL-terminated */
    const char *const *clicks;    /* selectors that a user clicks in a page; NULL-terminated */
    /* Node's own options, such as "--unhandled-rejections=warn"; NULL-terminated. Those before a
     * word "--" are left out of process.execArgv. The library reads neither NODE_OPTIONS nor the
     * files of --env-file. */
    const char *const *node_options;
    /* Takes what scripts print, on the thread that prints it (a worker's, too). NULL leaves it to
     * descriptors 1 and 2. */
    void (*write)(void *context, gyre_stream stream, const char *text, size_t size);
    void *write_context;
    /* Under a `schedule` and in gyre_explore(), a program changes only a private view of the files,
     * and a connection that would leave the machine is refused. These two lift that. Any other
     * runtime has the real files and the real network. */
    bool real_files, real_network;
    /* Under a `schedule`: told when one of those two has made the run differ from a real one, under
     * the rules of a gyre_observer. NULL leaves it to standard error. */
    void (*warn)(void *context, const char *text);
    void *warn_context;
    /* What a page's user does after the `clicks`, up to an action whose `text` is NULL. This and
     * `server` are misuse on another host, and so is an unknown kind. An unknown key ends the
     * program, as a selector does that matches nothing. */
    const gyre_action *actions;
    /* A Node program that starts before the page does. It listens on process.env.PORT, and gets the
     * requests to the page's origin for which the page's folder has no file. */
    const char *server;
    void *reserved[3];
} gyre_options;

/* The version of the library in use, like GYRE_VERSION. */
GYRE_API const char *gyre_version(void);

/* `options` may be NULL. On failure `*runtime` is NULL; a malformed `schedule` is misuse. */
GYRE_API gyre_status gyre_new(const gyre_options *options, gyre_runtime **runtime);
/* At any moment outside a callback: drops pending work, and stops workers. Takes NULL. */
GYRE_API void gyre_free(gyre_runtime *runtime);
/* Why the last call failed. Valid until the next call with this runtime; never NULL. */
GYRE_API const char *gyre_error(const gyre_runtime *runtime);

/* An error and its place. What is not known is "" or 0. Fields may be added at the end. */
typedef struct gyre_exception {
    const char *message; /* "TypeError: x is not a function" */
    const char *file;    /* with `line` and `column`, from 1: where it was thrown or found */
    const char *stack;
    int line, column;
} gyre_exception;

/* gyre_error() with the place, which GYRE_ERROR_SCRIPT has. Valid as long; never NULL. */
GYRE_API const gyre_exception *gyre_error_details(gyre_runtime *runtime);

/* `error` lasts for the call. Of this API it may use only gyre_interrupt(). */
typedef void gyre_catcher(void *context, const gyre_exception *error);

/* Takes the main thread's errors and rejections that no script handles, such as those of a load or
 * a timer. They are then not printed, set no exit code, and end nothing. NULL undoes this. */
GYRE_API gyre_status gyre_catch(gyre_runtime *runtime, gyre_catcher *catcher, void *context);

/* Starts a program, as the host would: a script, a module or a page. Its errors are printed and set
 * the exit code; one that ends the program gives GYRE_ERROR_STOPPED. Programs share the runtime's
 * globals. Text is a script whose declarations are global, unless its `name`, which stands in stack
 * traces, ends in .mjs, .cjs or .html. */
GYRE_API gyre_status gyre_load_file(gyre_runtime *runtime, const char *path);
GYRE_API gyre_status gyre_load_text(gyre_runtime *runtime, const char *name, const char *text,
                                    size_t size);

/* Runs until nothing is left to do, and ends the program: Node's 'exit' event fires, and no script
 * runs afterwards. GYRE_OK however it ended. */
GYRE_API gyre_status gyre_run(gyre_runtime *runtime);
/* The same without the end, so that more can be loaded and called. */
GYRE_API gyre_status gyre_run_until_idle(gyre_runtime *runtime);
/* The program's exit code so far. */
GYRE_API int gyre_exit_code(const gyre_runtime *runtime);
/* From any thread, but not from a signal handler: stops the program, even in an endless loop. */
GYRE_API void gyre_interrupt(gyre_runtime *runtime);

/* A foreign loop: wait until gyre_descriptor() is readable or gyre_timeout() has passed, call
 * gyre_step(), and repeat. A game calls gyre_run_due() once a frame instead. */

/* One turn of the host's loop, without blocking. GYRE_MORE while work remains, else GYRE_OK. Under
 * virtual time the clock jumps if nothing is ready, or waits 1 ms for the outside world. */
GYRE_API gyre_status gyre_step(gyre_runtime *runtime);
/* Turns the loop, without blocking, until all that was due has run or `budget` milliseconds of real
 * time have passed. It runs at least one task, and cuts none short. The next call goes on where
 * this one stopped. The virtual clock does not jump. GYRE_MORE while work remains, else GYRE_OK. */
GYRE_API gyre_status gyre_run_due(gyre_runtime *runtime, double budget);
/* Readable when a step has work. Only watch it: the runtime owns it, for life. -1 for NULL. */
GYRE_API int gyre_descriptor(gyre_runtime *runtime);
/* Milliseconds until the next step is due, as poll() takes them: 0 for now, -1 for no deadline.
 * Ask again after each call that may have run script. */
GYRE_API int gyre_timeout(gyre_runtime *runtime);

/* Virtual time; in real time these are misuse. Each runs all that falls due on its way, in the
 * host's order, and waits for no gyre_answer(). GYRE_MORE while work remains, else GYRE_OK. */

/* Moves the clock on. With 0, runs just what is due. */
GYRE_API gyre_status gyre_advance(gyre_runtime *runtime, double milliseconds);
/* Moves it to the next timer or animation frame, if there is one. */
GYRE_API gyre_status gyre_advance_to_timer(gyre_runtime *runtime);

/* Values cross between C and script by copy, unless they are handles. */

typedef enum gyre_type {
    GYRE_TYPE_UNDEFINED, /* also a symbol and, without handles, a function */
    GYRE_TYPE_BOOLEAN,   /* `number` is 0 or 1 */
    GYRE_TYPE_NUMBER,
    GYRE_TYPE_STRING,  /* `data` is UTF-8 */
    GYRE_TYPE_BYTES,   /* from a typed array or an ArrayBuffer; to a Uint8Array */
    GYRE_TYPE_ERROR,   /* an Error, whose message is `data` */
    GYRE_TYPE_JSON,    /* null and, without handles, any other object; `data` is its JSON */
    GYRE_TYPE_OBJECT,  /* a handle; see gyre_use_handles() */
    GYRE_TYPE_FUNCTION /* a handle that can be called */
} gyre_type;

/* All zeroes is undefined. In a value from gyre, `data` is never NULL, and a NUL follows it. */
typedef struct gyre_value {
    gyre_type type;
    double number;
    const char *data;
    size_t size;
} gyre_value;

/* These borrow their text, and give undefined for NULL. */
GYRE_API gyre_value gyre_number(double number);
GYRE_API gyre_value gyre_string(const char *text);
GYRE_API gyre_value gyre_json(const char *json);
GYRE_API gyre_value gyre_failure(const char *message);

/* Calling script. Microtasks run before these return, or from a callback, after that callback.
 * What script throws gives GYRE_ERROR_SCRIPT, and the program goes on. `result` may be NULL; it
 * lasts until a later call gives a result. A promise is not awaited: it gives GYRE_MORE, and
 * undefined or, with handles, a handle for gyre_await(). */

/* Calls a property of the global object, or the method at a path such as "game.update". */
GYRE_API gyre_status gyre_call(gyre_runtime *runtime, const char *path, const gyre_value *arguments,
                               size_t count, gyre_value *result);
/* Evaluates code in the global scope. */
GYRE_API gyre_status gyre_eval(gyre_runtime *runtime, const char *code, gyre_value *result);

/* C functions for the main thread's scripts. */

/* One call from a script. It lasts, with its arguments, until it is answered. */
typedef struct gyre_request gyre_request;
typedef void gyre_function(gyre_request *request, void *context);

/* Sets a global, or a path such as "game.spawn", making the objects that are missing on the way.
 * The function answers before it returns, or else the result is undefined. `context` is borrowed
 * for the life of the runtime. */
GYRE_API gyre_status gyre_define(gyre_runtime *runtime, const char *path, gyre_function *function,
                                 void *context);
/* The same, but the script gets a promise, and the loop stays alive until the answer settles it.
 * Answer each request exactly once: at any time, from any thread, even after gyre_free(). */
GYRE_API gyre_status gyre_define_async(gyre_runtime *runtime, const char *path,
                                       gyre_function *function, void *context);
/* From any thread. Past the last argument, each is undefined. */
GYRE_API size_t gyre_argument_count(const gyre_request *request);
GYRE_API gyre_value gyre_argument(const gyre_request *request, size_t index);
/* Returns `value` to the script, or throws it if it is an error or is malformed. Takes NULL.
 * A handle that answers an asynchronous request must last until the loop settles the promise. */
GYRE_API void gyre_answer(gyre_request *request, gyre_value value);

/* Called once, on the runtime's thread. `runtime` is NULL if the program ended or was freed first:
 * then only release `context`. */
typedef void gyre_task(gyre_runtime *runtime, void *context);

/* From any thread, until gyre_free() begins: queues a task, as a message would be, and wakes the
 * loop. One thread's tasks keep their order. On failure the task is never called, and gyre_error()
 * is not set. */
GYRE_API gyre_status gyre_post(gyre_runtime *runtime, gyre_task *task, void *context);

/* Handles. A handle is a gyre_value that stands for a script's object or function, and holds it.
 * Each one that gyre gives is new, and is lent: it lasts as long as that result or argument does.
 * The handles that a callback gets as results end with it, and do not end its caller's. Using one
 * that has ended, or is of another runtime, is misuse. The calls that have a `result`, and
 * gyre_set(), follow the rules of gyre_call(). */

/* From here on, functions and objects other than errors and bytes reach C as handles. All the calls
 * on handles and modules need this first. */
GYRE_API gyre_status gyre_use_handles(gyre_runtime *runtime);
/* Makes a lent handle last until gyre_release() or gyre_free(). Keeping is not counted. */
GYRE_API gyre_status gyre_keep(gyre_runtime *runtime, gyre_value handle);
GYRE_API gyre_status gyre_release(gyre_runtime *runtime, gyre_value handle);

/* Calls the object's `method` or, if that is NULL, the function itself. */
GYRE_API gyre_status gyre_invoke(gyre_runtime *runtime, gyre_value handle, const char *method,
                                 const gyre_value *arguments, size_t count, gyre_value *result);
/* Read and set a property. `name` is one key, and not a path. */
GYRE_API gyre_status gyre_get(gyre_runtime *runtime, gyre_value handle, const char *name,
                              gyre_value *result);
GYRE_API gyre_status gyre_set(gyre_runtime *runtime, gyre_value handle, const char *name,
                              gyre_value value);

/* Turns the loop until the promise settles, for at most `milliseconds` of the runtime's clock: -1
 * for no limit, and 0 only to look, which a callback may do too. A rejection gives
 * GYRE_ERROR_SCRIPT. If time or work runs out first, it gives GYRE_MORE and the same handle.
 * The host does not report the rejection of a promise that was a `result`, or has been awaited. */
GYRE_API gyre_status gyre_await(gyre_runtime *runtime, gyre_value promise, int milliseconds,
                                gyre_value *result);

/* A native object stands for the embedder's `data`, which its methods get as their `context`. */

typedef struct gyre_method {
    const char *name;
    gyre_function *function;
} gyre_method;

typedef struct gyre_class {
    const char *name;           /* for error messages */
    const gyre_method *methods; /* up to one whose name is NULL; may be NULL */
    /* Called once: when nothing holds the object any more, during gyre_free(), or if the object
     * cannot be made. Of this API it may use only gyre_release(). May be NULL. */
    void (*finalize)(void *data);
    void *reserved[4];
} gyre_class;

/* `kind` is borrowed for the life of the runtime. */
GYRE_API gyre_status gyre_new_object(gyre_runtime *runtime, const gyre_class *kind, void *data,
                                     gyre_value *result);
/* NULL unless the handle is that of a native object of this kind. */
GYRE_API void *gyre_object_data(gyre_runtime *runtime, gyre_value handle, const gyre_class *kind);

/* Modules from memory: those that C imports, and all that they import or require in turn. */

/* The loader's one argument is a module's name, with "./" and "../" resolved. It answers with the
 * source as a string or bytes, with an error, or not at all if there is no such module. */
GYRE_API gyre_status gyre_set_loader(gyre_runtime *runtime, gyre_function *loader, void *context);
/* Runs a module, unless it has run, and gives its namespace or its `module.exports`. With top-level
 * await it gives GYRE_MORE, and a promise of those. If it fails, the program goes on, and the
 * modules that it read are forgotten. */
GYRE_API gyre_status gyre_import(gyre_runtime *runtime, const char *name, gyre_value *result);
/* The same, but reads and runs this one module anew. Later imports get the new version, or the old
 * one if this fails. Modules and handles that have the old one keep it. */
GYRE_API gyre_status gyre_reload(gyre_runtime *runtime, const char *name, gyre_value *result);

/* Watching. A runtime takes one of an observer, a trace and a doctor, once, before it loads its
 * first program; anything else is misuse. None of them changes the order of what runs. */

/* An event as docs/trace.md describes it. What does not apply is 0 or NULL. Fields may be added at
 * the end, and so may types: ignore those you do not know. */
typedef struct gyre_event {
    const char *type;  /* "enqueue", "start", "end", "phase", "output", "wait", "push", … */
    double time;       /* milliseconds since the watching began */
    unsigned thread;   /* a worker's number; 0 on the main thread */
    uint64_t id;       /* of the task, wait, frame, source or worker */
    uint64_t cause;    /* the task that caused this task or wait */
    const char *name;  /* of the queue, phase, stream, function or source, or the wait's kind */
    const char *label; /* of the task or wait: "setTimeout", "await" */
    const char *text;  /* what was printed or loaded: `size` bytes, and a NUL */
    size_t size;
    const char *file; /* with `line`, where in the program; known only with frames */
    int line;
} gyre_event;

/* Called for each event, in order and never twice at once, on the thread of the runtime or of a
 * worker. `event` lasts for the call. Of this API it may use only gyre_interrupt(). */
typedef void gyre_observer(void *context, const gyre_event *event);

/* Events arrive once the microtasks that were queued among them have run, and the last ones during
 * gyre_free(). With `frames`, scripts run slower, and their calls and lines are reported too. */
GYRE_API gyre_status gyre_observe(gyre_runtime *runtime, bool frames, gyre_observer *observer,
                                  void *context);

typedef enum gyre_trace_format {
    GYRE_TRACE_JSON,
    GYRE_TRACE_TEXT,
    GYRE_TRACE_HTML,
    GYRE_TRACE_CHROME
} gyre_trace_format;

typedef struct gyre_trace_options {
    const char *path; /* NULL for descriptor 1 */
    gyre_trace_format format;
    const char *title;
    uint64_t max_events; /* the program is stopped there; 0 for 1,000,000 */
    bool without_values; /* leaves out arguments and locals */
    bool with_packages;  /* includes the frames of node_modules */
    bool colour;         /* for GYRE_TRACE_TEXT */
    /* Told the text of each "warning" event, under the rules of a gyre_observer. May be NULL. */
    void (*warn)(void *context, const char *text);
    void *warn_context;
    const char *race; /* that of a gyre_outcome, for the viewer to show; may be NULL */
    void *reserved[3];
} gyre_trace_options;

/* Starts to write a trace. GYRE_ERROR_SYSTEM if the file cannot be made; if it cannot be written
 * later on, the program is stopped. */
GYRE_API gyre_status gyre_trace_begin(gyre_runtime *runtime, const gyre_trace_options *options);
/* Completes the trace, at any moment outside a callback; gyre_free() does so too, but silently.
 * GYRE_MORE if it is whole but was cut short, for the reason that gyre_error() gives. On an error,
 * an earlier file of that name is left as it was. */
GYRE_API gyre_status gyre_trace_end(gyre_runtime *runtime);

typedef struct gyre_doctor_options {
    double threshold;  /* milliseconds for which the loop may be held up; 0 for 50 */
    double hang_limit; /* seconds without a turn after which the program is stopped; 0 for 5 */
    bool json;         /* the report is the JSON of docs/doctor.md, and not text */
    void *reserved[4];
} gyre_doctor_options;

/* Starts to look for what blocks the main thread's loop, starves it or keeps it alive. `options`
 * may be NULL. */
GYRE_API gyre_status gyre_doctor_begin(gyre_runtime *runtime, const gyre_doctor_options *options);
/* What has been found so far, at any moment outside a callback. What keeps the loop alive is a
 * finding only after gyre_interrupt(). `*report` is valid until the next call with this runtime. */
GYRE_API gyre_status gyre_doctor_report(gyre_runtime *runtime, const char **report,
                                        size_t *finding_count);

/* Exploring: running a program under the other orders that its host could give. */

#define GYRE_MAX_JOBS 128
#define GYRE_MAX_DELAY 86400000   /* a day, in milliseconds */
#define GYRE_EXIT_SIGNAL_BASE 128 /* plus the signal, as shells have it */

typedef enum gyre_fate {
    GYRE_EXITED,
    GYRE_STEP_LIMIT, /* it ran on and on */
    GYRE_STUCK,      /* its loop was alive, with nothing left that could wake it */
    GYRE_SIGNALED,   /* it crashed or was killed */
    GYRE_TIMED_OUT   /* the usual schedule was still running at the time limit */
} gyre_fate;

/* Why a search ended. Reasons may be added at the end. */
typedef enum gyre_search_end {
    GYRE_END_EXHAUSTED, /* no schedule was left */
    GYRE_END_GAPS,      /* those that are left are out of its reach, as `notes` explains */
    GYRE_END_TIME_LIMIT,
    GYRE_END_RUN_LIMIT,
    GYRE_END_FIRST_FAILURE,
    GYRE_END_INTERRUPTED, /* by `progress` */
    GYRE_END_ENDLESS,     /* the usual schedule passed `max_steps` */
    GYRE_END_OBSTRUCTED   /* the usual schedule needs `real_files` or `real_network` */
} gyre_search_end;

/* Runs have the same outcome if they end alike and print the same to standard output. It is a
 * failure unless its `exit_code` is 0, it timed out, or the search's `end` is GYRE_END_OBSTRUCTED.
 * Fields may be added at the end, here and in gyre_exploration. */
typedef struct gyre_outcome {
    gyre_fate fate;
    int exit_code; /* its own, GYRE_EXIT_SIGNAL_BASE + the signal, or 124 if it did not end */
    uint64_t count;
    const char *schedule;              /* a token for gyre_options */
    const char *explanation;           /* a line for each delay; "" after the first few outcomes */
    const char *output, *error_output; /* of one such run: that many bytes, and a NUL */
    size_t output_size, error_output_size;
    /* The rest is set only with an `explanation`, and is otherwise "" or 0. */
    const char
        *report;      /* for people: the delays, what the reordered tasks both touched, and more */
    const char *race; /* JSON, for gyre_trace_options: the conflicting steps in both orders */
    double delay;     /* the milliseconds of lateness that it takes */
    unsigned cause;   /* from 1; failures with the same number have one cause */
} gyre_outcome;

typedef struct gyre_exploration {
    uint64_t runs, failures; /* both count runs */
    double seconds;
    size_t outcome_count;
    /* The rest is unset until the search has ended. */
    const gyre_outcome *const *outcomes; /* the usual one, then the others as they were found */
    bool complete;                       /* every schedule within the bounds was tried */
    bool exhausted; /* no schedule is left to try, though `notes` may deny completeness */
    bool unsteady;  /* output differs even under one schedule */
    /* No run failed, but that proves nothing: there was no time for a second order, or some run
     * needs `real_files` or `real_network`, as `notes` says. */
    bool inconclusive;
    gyre_search_end end;
    const char *notes; /* a line for each thing that gyre does not control */
    const char *json;  /* all of this, as docs/explore.md describes it */
} gyre_exploration;

typedef struct gyre_explore_options {
    /* Loads the program into a new runtime, which is then run to its end. Called in a forked
     * process, perhaps several times; until it gets to its first file or socket it must do the same
     * each time, and start no thread. */
    void (*load)(void *context, gyre_runtime *runtime);
    /* Called about ten times a second, and at a signal. False ends the search. May be NULL. */
    bool (*progress)(void *context, const gyre_exploration *so_far);
    void *context;
    uint64_t runs;      /* 0 for no limit */
    double time_limit;  /* seconds; 0 for 10 */
    double max_delay;   /* milliseconds, up to GYRE_MAX_DELAY; 0 for 500; negative for none */
    uint32_t max_steps; /* of one run; 0 for 1,000,000 */
    uint64_t seed;
    unsigned jobs;               /* runs at once, up to GYRE_MAX_JOBS; 0 for one on each core */
    unsigned shard, shard_count; /* does part `shard`, from 1, of that many; both 0 for all */
    bool bail;                   /* stops at the first failure */
    const char *schedule;        /* a token: this order alone is run and explained. May be NULL */
    void *reserved[3];
} gyre_explore_options;

/* Blocks until the search ends. Each run is a forked process, and none outlives the call; so do
 * not reap unknown children meanwhile. `options` may be NULL; its `schedule`, `write` and `warn`
 * are not used. GYRE_OK whatever was found. On failure `*result` is NULL, and after
 * GYRE_ERROR_SYSTEM errno has the reason. */
GYRE_API gyre_status gyre_explore(const gyre_options *options, const gyre_explore_options *search,
                                  gyre_exploration **result);
/* Takes NULL. */
GYRE_API void gyre_exploration_free(gyre_exploration *exploration);
/* After a run with a `schedule`: where that stopped fitting the program, or why it stopped the run.
 * NULL if there is nothing to say. Valid until the next call with this runtime. */
GYRE_API const char *gyre_schedule_remark(gyre_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
