/* What a run that explains writes down: its tasks, what was late, and what each task touched.
 *
 * The run writes it as it goes, so it is right however the run ends. It is free of pointers,
 * because the search reads it from another process. Records name each other by index, and 0 is
 * none. */
#ifndef GYRE_EXPLORE_RECORDING_H
#define GYRE_EXPLORE_RECORDING_H

#include "explore/schedule.h"

#define NO_WAIT WAIT_KIND_COUNT

enum {
    ORIGIN_LIMIT = 200000,
    TASK_LIMIT = 400000,
    SITE_LIMIT = 100000,
    ACCESS_LIMIT = 1000000,
    TEXT_LIMIT = 16 * 1024 * 1024
};

/* An offset into the recording's text, which has one copy of each. 0 is "". */
typedef uint32_t Text;

typedef struct Place {
    Text file; /* 0 if it is not known */
    int line;
} Place;

/* Where the program asked for a wait, or for a task that needs none. */
typedef struct Origin {
    uint64_t id; /* made from the chain of its causes, so it is the same in another order */
    WaitKind kind;
    Text label;
    Text detail; /* a path or an address */
    Place place;
    Place own_place;   /* the nearest one outside node_modules */
    Place outer_place; /* the furthest, which tells two calls from one place apart */
    uint32_t parent;   /* the task that asked */
} Origin;

/* How well an event names its task. */
typedef enum EventRank {
    EVENT_UNNAMED,
    EVENT_OF_GYRE, /* by who listens to it */
    EVENT_OF_PACKAGE,
    EVENT_OF_USER,
    EVENT_HTTP /* a request or a response */
} EventRank;

/* A task together with the ticks and jobs that follow it, or the effect of a file operation. */
typedef struct RecordedTask {
    uint32_t origin;
    EventRank rank;
    Text event; /* "the 'data' event", "the request `GET /buy`" */
    Time time;
} RecordedTask;

/* What became of a deviation. */
typedef struct Lateness {
    DecisionKind kind;
    uint32_t wait;
    uint32_t subject; /* a task */
    uint32_t other;   /* the task that went ahead of it; for a stall, the one that came next */
    Time began, duration;
    bool is_over, has_arrived;
} Lateness;

typedef enum SubjectKind {
    SUBJECT_VARIABLE,
    SUBJECT_PROPERTY,
    SUBJECT_CONTENTS, /* of a collection or another built-in object, by way of its methods */
    SUBJECT_LISTENERS,
    SUBJECT_PROMISE,
    SUBJECT_FILE,
    SUBJECT_FOLDER
} SubjectKind;

/* A point in the code that touches something. */
typedef struct AccessSite {
    uint64_t id; /* the same in another order */
    SubjectKind kind;
    Place place;
    Place own_place; /* `place`, or for a file the line outside node_modules that led there */
    Text verb;       /* "read", "changed by `push`" */
    Text object;     /* as the code spells it; 0 for some that only read */
} AccessSite;

enum {
    ALL_FILES = 1 /* the object of every file access, whose key is the path */
};

typedef struct RecordedAccess {
    uint64_t id; /* made from its task's origin and its site, so it is the same in another order */
    uint32_t task, site;
    uint32_t object;
    Text key;                /* 0 for the whole object */
    Text value;              /* what it saw or wrote, for people */
    uint32_t fingerprint;    /* of that value; 0 if it is not known */
    Text event;              /* whose listener it is made in, if there is one */
    uint32_t previous_write; /* to any part of the object */
    bool reads, writes;
} RecordedAccess;

typedef struct RecordingSizes {
    uint32_t origins, tasks, latenesses, sites, accesses, text;
    bool is_partial; /* a limit was reached */
    bool has_failed; /* memory ran out */
} RecordingSizes;

typedef struct Recording {
    RecordingSizes sizes;
    Lateness latenesses[DEVIATION_LIMIT]; /* these alone begin at 0 */
    Origin origins[ORIGIN_LIMIT];
    RecordedTask tasks[TASK_LIMIT];
    AccessSite sites[SITE_LIMIT];
    RecordedAccess accesses[ACCESS_LIMIT];
    char text[TEXT_LIMIT];
} Recording;

/* It is shared with the processes that are forked later, and takes memory only as it fills. NULL on
 * failure. */
Recording *recording_new(void);
/* Takes NULL. */
void recording_free(Recording *recording);
/* Before a run. What a fork server has written before its runs began stays valid for them. */
void recording_clear(Recording *recording);
/* NULL on failure. */
Recording *recording_copy(const Recording *recording);

static inline const char *recorded_text(const Recording *recording, Text text) {
    return recording->text + text;
}

static inline const Origin *origin_of_task(const Recording *recording, uint32_t task) {
    return &recording->origins[recording->tasks[task].origin];
}

static inline const AccessSite *site_of_access(const Recording *recording,
                                               const RecordedAccess *access) {
    return &recording->sites[access->site];
}

static inline bool place_equals(Place a, Place b) {
    return a.file == b.file && a.line == b.line;
}

/* Both give the same in every run. */
uint64_t id_combine(uint64_t id, uint64_t part);
uint64_t id_of_place(const Recording *recording, Place place);

/* The main script and the 'exit' event, which no schedule can move. */
bool task_is_start_or_exit(const Recording *recording, uint32_t task);
/* Whether `task` is `ancestor`, or goes back to it. */
bool task_descends_from(const Recording *recording, uint32_t task, uint32_t ancestor);

#endif
