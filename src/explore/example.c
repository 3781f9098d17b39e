#include "explore/example.h"

Example example_of(const RunLog *log) {
    return (Example){log->taken, log->longest_delay - log->longest_delay % MILLISECOND};
}

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

/* What a page's user did says most about a race, then a late result, and a stall least. */
static int rank_of(DecisionId id) {
    if (id.kind == DECISION_ACTION) return -1;
    return kind_is_stall(id.kind) ? DECISION_KIND_COUNT + id.kind : id.kind;
}

static int compare_deviations(Deviation a, Deviation b) {
    int order = compare(rank_of(a.id), rank_of(b.id));
    if (!order) order = compare(a.id.ordinal, b.id.ordinal);
    return order ? order : compare(a.way, b.way);
}

int example_compare(const Example *a, const Example *b) {
    int order = compare(a->schedule.count, b->schedule.count);
    if (!order) order = compare(a->delay, b->delay);
    for (uint32_t i = 0; !order && i < a->schedule.count; i++)
        order = compare_deviations(a->schedule.deviations[i], b->schedule.deviations[i]);
    return order;
}
