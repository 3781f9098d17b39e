#include "explore/runner.h"

#include <errno.h>

#include "platform/platform.h"
#include "platform/posix/clock.h"

/* The player of a fork server, and so of each of its runs. */
typedef struct ForkedPlayer {
    SchedulePlayer player;
    Runner *runner;
} ForkedPlayer;

static void branch(SchedulePlayer *player) {
    Runner *runner = container_of(player, ForkedPlayer, player)->runner;
    Loop *loop = &player->engine->loop;
    platform_of(loop)->before_fork(loop);
    fork_server_branch(&runner->server);
    if (platform_of(loop)->after_fork(loop) < 0)
        label_set_once(player->log->outside, "the system's descriptors, which ran out");
    player->plan = runner->shared->plan;
    player->strategy.is_prompt = player->plan.schedule.is_prompt;
}

static int play(ForkServer *server) {
    Runner *runner = container_of(server, Runner, server);
    SearchedProgram *program = runner->program;
    ForkedPlayer forked = {.runner = runner};
    SchedulePlayer *player = &forked.player;
    player_init(player, &program->usual, &runner->shared->log);
    player->points = runner->shared->points;
    player->engine = program->create(program, &player->strategy);
    if (!player->engine) fork_server_fail(server, errno == EMFILE ? EMFILE : ENOMEM);
    player->on_branch = branch;
    Explainer explainer;
    if (runner->recording) explainer_begin(&explainer, player->engine, runner->recording);

    int exit_code = program->run(program);
    player_branch(player);
    return exit_code;
}

bool runner_init(Runner *runner, SearchedProgram *program, bool explains) {
    *runner = (Runner){{play}, program, shared_memory_new(sizeof(SharedRun))};
    if (explains) runner->recording = recording_new();
    return runner->shared && (runner->recording || !explains);
}

void runner_destroy(Runner *runner) {
    fork_server_destroy(&runner->server);
    shared_memory_free(runner->shared, sizeof(SharedRun));
    recording_free(runner->recording);
}

void runner_start(Runner *runner, const Plan *plan) {
    SharedRun *shared = runner->shared;
    shared->plan = *plan;
    shared->log = (RunLog){.taken = runner->program->usual};
    shared->log.taken.is_prompt = plan->schedule.is_prompt;
    if (runner->recording) recording_clear(runner->recording);
    runner->began = clock_monotonic();
    fork_server_run(&runner->server);
}

Fate runner_fate(const Runner *runner) {
    const RunEnding *ending = &runner->server.ending;
    if (ending->was_stopped) return FATE_TIMEOUT;
    Fate logged = runner->shared->log.fate;
    return logged == FATE_EXIT && ending->signal ? FATE_SIGNAL : logged;
}

int runner_exit_code(const Runner *runner) {
    Fate fate = runner_fate(runner);
    if (fate == FATE_SIGNAL) return SIGNAL_EXIT_BASE + runner->server.ending.signal;
    return fate == FATE_EXIT ? runner->server.ending.exit_code : EXIT_UNENDING;
}
