#include "loop/random.h"

enum {
    BAND_COUNT = 1000
};

/* The unusual ways, each one band of the range: both ends, and one in each tenth between them. So
 * every outcome of a draw among ten comes up. Tokens hold these ways by number. */
static const struct {
    unsigned band;
    const char *label;
} ways[] = {
    {0, "`Math.random()` gave less than 0.001"}, {999, "`Math.random()` gave more than 0.999"},
    {150, "`Math.random()` gave about 0.15"},    {250, "`Math.random()` gave about 0.25"},
    {350, "`Math.random()` gave about 0.35"},    {450, "`Math.random()` gave about 0.45"},
    {550, "`Math.random()` gave about 0.55"},    {650, "`Math.random()` gave about 0.65"},
    {750, "`Math.random()` gave about 0.75"},    {850, "`Math.random()` gave about 0.85"},
};

uint64_t loop_random_fraction(Loop *loop) {
    uint64_t usual;
    loop_random(loop, &usual, sizeof usual);
    Strategy *strategy = loop->scheduler->strategy;
    if (!strategy || (strategy->is_exempt && strategy->is_exempt(strategy, loop))) return usual;
    uint32_t way =
        strategy->decide(strategy, &(Decision){DECISION_NUMBER, "Math.random", countof(ways)});
    if (!way) return usual;
    loop_notify(loop, .type = LOOP_DELAY, .label = ways[way - 1].label);
    /* Within its band it is still random, so that ids which are made from two numbers differ. */
    return ways[way - 1].band * (UINT64_MAX / BAND_COUNT) + usual / BAND_COUNT;
}
