/* Names the rule behind a difference, from what each host was doing when it printed that line. */
#include "cli/compare.h"

#include <string.h>

/* One host's side of the first difference. */
typedef struct Side {
    const char *text; /* NULL if it printed nothing more */
    bool is_error;
    Evidence evidence;
    const Evidence *elsewhere; /* of the same text, if the other host prints it later */
    bool ends_in_error;        /* its output ends in a fatal error, here or on the line before */
} Side;

size_t first_difference(const Transcript *a, const Transcript *b) {
    for (size_t index = 0;; index++) {
        const char *in_a = transcript_line(a, index), *in_b = transcript_line(b, index);
        if (!in_a && !in_b) return NO_DIFFERENCE;
        if (in_a && in_b && !strcmp(in_a, in_b)) continue;
        if (in_a && in_b) return index;
        Ending shorter = in_a ? b->ending : a->ending;
        return shorter == ENDING_FINISHED ? index : NO_DIFFERENCE;
    }
}

static Side side_of(const Transcript *own, const Transcript *other, size_t index) {
    Side side = {.text = transcript_line(own, index)};
    size_t count = own->line_count;
    side.ends_in_error =
        count > 0 && index + 1 >= count && own->lines[count - 1].is_error && own->status != 0;
    if (!side.text) return side;
    side.is_error = own->lines[index].is_error;
    side.evidence = own->lines[index].evidence;
    for (size_t later = index + 1; later < other->line_count && !side.elsewhere; later++)
        if (!strcmp(side.text, transcript_line(other, later)))
            side.elsewhere = &other->lines[later].evidence;
    return side;
}

static bool is_reordering(const Side *a, const Side *b) {
    return !a->is_error && !b->is_error && (a->elsewhere || b->elsewhere);
}

#define AWAIT_RULE "In Node 10 an await of a promise costs three jobs; since Node 12 it costs one"

/* Whether Node 10's slower `await` explains why two lines swapped. Only `await` makes a line take
 * more jobs on node10, so the line that fell behind there must have gained more jobs than the line
 * that passed it. */
static bool fell_behind_by_awaiting(const Side *node, const Side *old) {
    if (!node->elsewhere || !old->elsewhere || old->evidence.overtakes) return false;
    return node->elsewhere->chain_jobs - node->evidence.chain_jobs >
           old->evidence.chain_jobs - old->elsewhere->chain_jobs;
}

static const char *find_node10_rule(const Side *node, const Side *old) {
    if (old->is_error && strstr(old->text, "UnhandledPromiseRejection"))
        return "In Node 10 an unhandled rejection only warns; since Node 15 it is an uncaught "
               "error.";
    if (fell_behind_by_awaiting(node, old))
        return AWAIT_RULE ". So on node10 two more jobs can pass the code after each await.";
    if (old->evidence.overtaken && old->evidence.task == WORK_IMMEDIATE)
        return "Node 10 runs the whole queue of immediates before any tick or microtask; Node 11 "
               "and later run ticks and microtasks after each immediate.";
    if (old->evidence.overtaken && work_is_timer(old->evidence.task))
        return "Node 10 runs all due timers of one duration before any tick or microtask; Node 11 "
               "and later run ticks and microtasks after each timer.";
    if (node->evidence.task == WORK_PENDING && old->evidence.task != WORK_PENDING)
        return "Node 10 runs pending callbacks only before poll; Node 20 and later also run them "
               "right after it.";
    bool old_has_left_loop = !old->text || old->evidence.task == WORK_SCRIPT;
    if (work_is_timer(node->evidence.task) && old_has_left_loop)
        return "Node 10 runs timers at the start of a turn; Node 20 and later run them at its end, "
               "so a due timer still runs before the loop ends.";
    /* The program may have noted an order, and printed it only afterwards. */
    if (node->text && old->text && old->evidence.jobs_so_far > node->evidence.jobs_so_far)
        return AWAIT_RULE ". That is the likely cause: by this line node10 had run more jobs.";
    return NULL;
}

static const char *find_browser_rule(const Side *node, const Side *page) {
    Work node_task = node->evidence.task, page_task = page->evidence.task;
    if (node->ends_in_error && page->text && !page->is_error)
        return "An uncaught error or an unhandled rejection ends a Node process; a page reports it "
               "and goes on.";
    if (!is_reordering(node, page)) return NULL;
    if (page->evidence.work == WORK_MICROTASK && !work_is_micro(node->evidence.work))
        return "A browser runs microtasks whenever the stack empties, even between the listeners "
               "of one event; Node runs them after the whole callback.";
    if (page_task == WORK_INTERVAL && node_task == WORK_TIMER)
        return "A browser repeats an interval on a fixed beat; Node sets it again only after its "
               "callback, behind the timers that were set meanwhile.";
    if (work_is_timer(node_task) && work_is_timer(page_task))
        return "Node makes a zero delay 1 ms, and runs due timers list by list, one list for each "
               "duration. A browser queues a zero-delay timer at once, runs the others by "
               "deadline, and makes deeply nested ones wait 4 ms.";
    if (work_is_timer(node_task) != work_is_timer(page_task))
        return "A browser runs zero-delay timers and messages in the order in which they were "
               "queued; in Node a timer waits at least 1 ms, and each kind has its own phase.";
    if (node_task == WORK_POLL && page_task == WORK_OTHER)
        return "A browser runs messages in the order in which they were sent; Node empties one "
               "port before it turns to the next.";
    return NULL;
}

const char *find_rule(const Transcript *node, const Transcript *other, size_t index) {
    Side ours = side_of(node, other, index), theirs = side_of(other, node, index);
    return other->host == GYRE_HOST_NODE10 ? find_node10_rule(&ours, &theirs)
                                           : find_browser_rule(&ours, &theirs);
}

const char *describe_difference(const Transcript *node, const Transcript *other, size_t index) {
    Side ours = side_of(node, other, index), theirs = side_of(other, node, index);
    if (ours.is_error != theirs.is_error) return "Only one of them reports an error or a warning.";
    if (is_reordering(&ours, &theirs))
        return "The same lines come in another order, by no rule that compare knows; `gyre trace "
               "--host` shows each host's steps.";
    return "It is not a matter of order: a value differs, or the program takes another path on "
           "this host.";
}
