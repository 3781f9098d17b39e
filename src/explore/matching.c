#include "explore/matching.h"

#include <stdlib.h>

#include "base/table.h"

typedef uint64_t Likeness(const Recording *run, const RecordedAccess *access);

static uint64_t by_causes(const Recording *run, const RecordedAccess *access) {
    return access->id;
}

static uint64_t by_site(const Recording *run, const RecordedAccess *access) {
    const AccessSite *site = site_of_access(run, access);
    return id_combine(site->id, id_of_place(run, site->own_place));
}

/* Pairs off the accesses that have no partner yet: of those that are alike, the first with the
 * first, and so on. `next` is room for chains of the second run's. */
static bool pair_off(const Recording *const runs[2], uint32_t *const partners[2],
                     Likeness *likeness, uint32_t *next) {
    Table heads = {0};
    bool is_whole = true;
    for (uint32_t i = runs[1]->sizes.accesses; is_whole && i-- > 1;) {
        if (partners[1][i]) continue;
        uint64_t key = likeness(runs[1], &runs[1]->accesses[i]);
        const uint32_t *head = table_get(&heads, key);
        next[i] = head ? (uint32_t)(head - next) : 0;
        is_whole = table_put(&heads, key, &next[i]);
    }
    for (uint32_t i = 1; is_whole && i < runs[0]->sizes.accesses; i++) {
        if (partners[0][i]) continue;
        uint64_t key = likeness(runs[0], &runs[0]->accesses[i]);
        const uint32_t *head = table_get(&heads, key);
        if (!head || head == next) continue;
        partners[0][i] = (uint32_t)(head - next);
        partners[1][head - next] = i;
        is_whole = table_put(&heads, key, &next[*head]);
    }
    table_free(&heads);
    return is_whole;
}

/* Code that waits for several things, as with Promise.all, runs in the task of whichever is last.
 * So its causes differ between the runs, and it is known by its sites alone. */
bool matching_find_partners(const Recording *const runs[2], uint32_t *partners[2]) {
    for (size_t i = 0; i < 2; i++)
        partners[i] = calloc(runs[i]->sizes.accesses + 1, sizeof(uint32_t));
    uint32_t *next = calloc(runs[1]->sizes.accesses + 1, sizeof *next);
    bool is_done = partners[0] && partners[1] && next &&
                   pair_off(runs, partners, by_causes, next) &&
                   pair_off(runs, partners, by_site, next);
    free(next);
    return is_done;
}
