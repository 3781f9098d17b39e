/* A runtime that follows a schedule. */
#include <stdlib.h>

#include "api/runtime.h"
#include "explore/pilot.h"

typedef struct Replay {
    Pilot pilot;
    Logbook logbook;
} Replay;

gyre_status runtime_new_replay(const gyre_options *options, gyre_runtime **runtime) {
    Schedule schedule;
    if (!schedule_parse(options->schedule, &schedule)) return GYRE_ERROR_MISUSE;
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) return GYRE_ERROR_MEMORY;
    pilot_init(&replay->pilot, &schedule, &replay->logbook);
    gyre_status status =
        runtime_new(options, virtual_scheduler_new(&replay->pilot.strategy), runtime);
    if (status < 0) {
        free(replay);
        return status;
    }
    (*runtime)->replay = replay;
    replay->pilot.engine = &(*runtime)->agent->engine;
    return GYRE_OK;
}

int replay_exit_code(const Replay *replay, int exit_code) {
    return replay && replay->logbook.fate != FATE_EXIT ? EXIT_UNENDING : exit_code;
}

const char *gyre_schedule_remark(gyre_runtime *runtime) {
    if (!runtime || !runtime->replay) return NULL;
    const Logbook *logbook = &runtime->replay->logbook;
    const Schedule *schedule = &runtime->replay->pilot.plan.schedule;
    if (logbook->fate == FATE_STEP_LIMIT) return "the run was stopped at the schedule's step limit";
    if (logbook->fate == FATE_STUCK) return "the run was stopped: nothing is left to wake its loop";
    if (logbook_follows(logbook, schedule)) return NULL;

    Bytes *remark = &runtime->error;
    bytes_free(remark);
    bytes_printf(remark, "the schedule no longer fits the program at delay %u of %u: ",
                 logbook->taken.count + 1, schedule->count);
    if (logbook->misfit[0])
        bytes_printf(remark, "\"%s\" is now in its place, and the run went on in the usual order",
                     logbook->misfit);
    else
        bytes_append_text(remark, "the run ended before it got there");
    return gyre_error(runtime);
}
