/* A runtime that follows a schedule. */
#include <stdlib.h>

#include "api/runtime.h"
#include "explore/schedule_player.h"

_Static_assert(
    sizeof(gyre_options) == offsetof(gyre_options, real_files) + 8 * sizeof(void *),
    "an option takes the place of a reserved field, so that compiled programs still run");

typedef struct Replay {
    SchedulePlayer player;
    RunLog log;
    void (*warn)(void *context, const char *text);
    void *warn_context;
} Replay;

/* At once, because the obstacle may be the reason why the run never ends. */
static void warn_of_obstacle(SchedulePlayer *player, Obstacle obstacle) {
    const Replay *replay = container_of(player, Replay, player);
    Bytes text = {0};
    obstacle_describe(obstacle, replay->log.obstacles[obstacle], &text);
    if (replay->warn)
        replay->warn(replay->warn_context, bytes_text(&text));
    else
        (void)fprintf(stderr, "gyre: %s\n", bytes_text(&text));
    bytes_free(&text);
}

gyre_status runtime_new_replay(const gyre_options *options, gyre_runtime **runtime) {
    Schedule schedule;
    if (!schedule_parse(options->schedule, &schedule) || schedule.test) return GYRE_ERROR_MISUSE;
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) return GYRE_ERROR_MEMORY;
    player_init(&replay->player, &schedule, &replay->log);
    replay->player.on_obstacle = warn_of_obstacle;
    replay->warn = options->warn;
    replay->warn_context = options->warn_context;
    gyre_status status =
        runtime_new(options, virtual_scheduler_new(&replay->player.strategy), runtime);
    if (status < 0) {
        free(replay);
        return status;
    }
    (*runtime)->replay = replay;
    replay->player.engine = &(*runtime)->agent->engine;
    return GYRE_OK;
}

int replay_exit_code(const Replay *replay, int exit_code) {
    return replay && replay->log.fate != FATE_EXIT ? EXIT_UNENDING : exit_code;
}

const char *gyre_schedule_remark(gyre_runtime *runtime) {
    if (!runtime || !runtime->replay) return NULL;
    const RunLog *log = &runtime->replay->log;
    const Schedule *schedule = &runtime->replay->player.plan.schedule;
    if (log->fate == FATE_STEP_LIMIT) return "the run was stopped at the schedule's step limit";
    if (log->fate == FATE_STUCK) return "the run was stopped: nothing is left to wake its loop";
    if (run_log_follows(log, schedule) && !schedule->reproduced) return NULL;

    failure_free(&runtime->failure);
    Bytes *remark = &runtime->failure.message;
    if (schedule->reproduced) {
        bytes_printf(remark,
                     "this schedule depends on something outside the program: when it was "
                     "found, its failure came in about %u replays of 10",
                     schedule->reproduced);
        return gyre_error(runtime);
    }
    bytes_printf(remark, "the schedule no longer fits the program at delay %u of %u: ",
                 log->taken.count + 1, schedule->count);
    if (log->misfit[0])
        bytes_printf(remark, "\"%s\" is now in its place, and the run went on in the usual order",
                     log->misfit);
    else
        bytes_append_text(remark, "the run ended before it got there");
    return gyre_error(runtime);
}
