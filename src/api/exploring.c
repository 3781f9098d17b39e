/* From gyre_explore()'s options to a search, and from its findings to a gyre_exploration. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "api/runtime.h"
#include "explore/report.h"
#include "platform/posix/clock.h"

#define DEFAULT_TIME_LIMIT (10 * SECOND)
#define LONGEST_TIME_LIMIT 1e9 /* seconds */

enum {
    DEFAULT_STEP_LIMIT = 1000000
};

_Static_assert((int)GYRE_TIMED_OUT == FATE_TIMEOUT, "gyre_fate lists the fates in their order");
_Static_assert((int)GYRE_END_OBSTRUCTED == END_OBSTRUCTED,
               "gyre_search_end lists the ends likewise");
_Static_assert(GYRE_MAX_JOBS == JOB_LIMIT && GYRE_MAX_DELAY == MAX_DELAY_LIMIT_MS &&
                   GYRE_EXIT_SIGNAL_BASE == SIGNAL_EXIT_BASE,
               "gyre.h states the explorer's numbers");

typedef struct Exploration {
    gyre_exploration public;
    gyre_options options;
    gyre_explore_options asked;
    SearchedProgram program;
    gyre_runtime *runtime; /* only ever in a fork server */
    Schedule given;
    Search search;
    Bytes notes, json;
    gyre_outcome outcomes[OUTCOME_LIMIT];
    const gyre_outcome *outcome_list[OUTCOME_LIMIT];
} Exploration;

static Engine *create_runtime(SearchedProgram *program, Strategy *strategy) {
    Exploration *self = container_of(program, Exploration, program);
    if (runtime_new(&self->options, virtual_scheduler_new(strategy), &self->runtime) < 0)
        return NULL;
    return &self->runtime->agent->engine;
}

static int run_program(SearchedProgram *program) {
    Exploration *self = container_of(program, Exploration, program);
    self->asked.load(self->asked.context, self->runtime);
    gyre_run(self->runtime);
    return gyre_exit_code(self->runtime);
}

static void publish_counts(Exploration *self) {
    const Search *search = &self->search;
    self->public.runs = search->runs;
    self->public.failures = search->failures;
    self->public.seconds = (double)(clock_monotonic() - search->began) / SECOND;
    self->public.outcome_count = search->outcomes.count;
}

static bool tell_progress(Search *search) {
    Exploration *self = container_of(search, Exploration, search);
    publish_counts(self);
    return !self->asked.progress || self->asked.progress(self->asked.context, &self->public);
}

static bool is_valid(const gyre_options *options, const gyre_explore_options *asked) {
    return asked && asked->load && options_are_valid(options) && asked->time_limit >= 0 &&
           asked->max_delay <= MAX_DELAY_LIMIT_MS && asked->jobs <= JOB_LIMIT &&
           asked->shard <= asked->shard_count && !asked->shard == !asked->shard_count;
}

static void set_up(Exploration *self) {
    const gyre_explore_options *asked = &self->asked;
    self->options.write = NULL;
    self->program = (SearchedProgram){create_runtime, run_program};
    Schedule *usual = &self->program.usual;
    usual->max_delay_ms = (uint32_t)ceil(fmax(asked->max_delay, 0));
    if (asked->max_delay == 0) usual->max_delay_ms = DEFAULT_MAX_DELAY_MS;
    usual->step_limit = asked->max_steps ? asked->max_steps : DEFAULT_STEP_LIMIT;

    Search *search = &self->search;
    search->program = &self->program;
    search->run_limit = asked->runs ? asked->runs : UINT64_MAX;
    search->seed = asked->seed;
    search->time_limit = (Time)(fmin(asked->time_limit, LONGEST_TIME_LIMIT) * SECOND);
    if (asked->time_limit == 0) search->time_limit = DEFAULT_TIME_LIMIT;
    search->job_count = asked->jobs ? asked->jobs : core_count();
    if (search->job_count > JOB_LIMIT) search->job_count = JOB_LIMIT;
    search->shard = asked->shard ? asked->shard - 1 : 0;
    search->shard_count = asked->shard ? asked->shard_count : 1;
    search->bail = asked->bail;
    search->may_go_on = tell_progress;
}

/* The token's own limits hold. False if it is malformed, or is that of a test. */
static bool take_given_schedule(Exploration *self) {
    Schedule *given = &self->given, *usual = &self->program.usual;
    if (!schedule_parse(self->asked.schedule, given) || given->test) return false;
    usual->max_delay_ms = given->max_delay_ms;
    if (given->step_limit) usual->step_limit = given->step_limit;
    given->step_limit = usual->step_limit;
    self->search.given = given;
    return true;
}

static gyre_outcome publish_outcome(const Outcome *outcome) {
    return (gyre_outcome){
        .fate = (gyre_fate)outcome->fate,
        .exit_code = outcome->exit_code,
        .count = outcome->count,
        .schedule = bytes_text(&outcome->token),
        .explanation = bytes_text(&outcome->explanation.delays),
        .output = bytes_text(&outcome->output[0]),
        .output_size = outcome->output[0].size,
        .error_output = bytes_text(&outcome->output[1]),
        .error_output_size = outcome->output[1].size,
        .report = bytes_text(&outcome->report),
        .race = bytes_text(&outcome->explanation.race),
        .delay = round(time_to_ms(outcome->explanation.delay)),
        .cause = outcome->cause,
    };
}

/* False when out of memory. */
static bool publish(Exploration *self) {
    Search *search = &self->search;
    publish_counts(self);
    for (size_t i = 0; i < search->outcomes.count; i++) {
        Outcome *outcome = search->outcomes.list[i];
        if (!outcome_finish(outcome)) return false;
        self->outcomes[i] = publish_outcome(outcome);
        self->outcome_list[i] = &self->outcomes[i];
    }
    report_notes(search, &self->notes);
    report_json(search, self->public.seconds, bytes_text(&self->notes), &self->json);
    self->public.outcomes = self->outcome_list;
    self->public.complete = search_is_complete(search);
    self->public.exhausted = search->end == END_EXHAUSTED;
    self->public.end = (gyre_search_end)search->end;
    self->public.inconclusive = search_is_inconclusive(search);
    self->public.unsteady = search->doubts.unsteady_output;
    self->public.notes = bytes_text(&self->notes);
    self->public.json = bytes_text(&self->json);
    return !self->notes.failed && !self->json.failed;
}

gyre_status gyre_explore(const gyre_options *options, const gyre_explore_options *search,
                         gyre_exploration **result) {
    gyre_options chosen = options ? *options : (gyre_options){0};
    if (result) *result = NULL;
    if (!result || !is_valid(&chosen, search)) return GYRE_ERROR_MISUSE;
    Exploration *self = calloc(1, sizeof *self);
    if (!self) return GYRE_ERROR_MEMORY;
    self->options = chosen;
    self->asked = *search;
    set_up(self);
    if (search->schedule && !take_given_schedule(self)) {
        free(self);
        return GYRE_ERROR_MISUSE;
    }
    search_run(&self->search);

    int error = self->search.pool.error;
    if (!error && publish(self)) {
        *result = &self->public;
        return GYRE_OK;
    }
    gyre_exploration_free(&self->public);
    errno = error;
    return error && error != ENOMEM ? GYRE_ERROR_SYSTEM : GYRE_ERROR_MEMORY;
}

void gyre_exploration_free(gyre_exploration *exploration) {
    if (!exploration) return;
    Exploration *self = container_of(exploration, Exploration, public);
    outcomes_free(&self->search.outcomes);
    bytes_free(&self->notes);
    bytes_free(&self->json);
    free(self);
}
