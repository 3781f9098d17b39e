/* The two runs do the same until some read follows another write than it does in the other run. All
 * that differs later is a consequence. So the conflicts are the reads that have a different last
 * write, and the earliest of them is the likeliest cause. */
#include "explore/conflicts.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "explore/influence.h"
#include "explore/matching.h"

enum {
    LOOK_BACK = 1000,        /* over the writes to one object */
    SHARED_WRITE_LIMIT = 256 /* that both runs have, after those in which they differ */
};

/* What makes a conflict less likely to be the cause. A rank is the sum of these. */
enum {
    UNKNOWN_VALUE = 1, /* the read may have seen the same in both runs */
    IN_PACKAGE = 2,
    INCIDENTAL = 3, /* no code is seen to go another way for it */
    ONE_SIDED = 4,  /* one of the two tasks that touch it is not in the passing run */
    UNREAD = 6,     /* two writes have changed places, but no read is seen to notice */
    AFTERMATH = 8,  /* it may only be how the program learns of its failure */
    UPDATE = 16     /* the read only serves to change the same thing, as with a counter */
};

const RecordedAccess *comparison_partner(const Comparison *comparison, Side side,
                                         const RecordedAccess *access) {
    uint32_t index =
        access ? comparison->partners[side][access - comparison->runs[side]->accesses] : 0;
    return index ? &comparison->runs[!side]->accesses[index] : NULL;
}

/* Whether what `write` touches can show in `read`, which is of the same run. */
static bool access_bears_on(const Recording *run, const RecordedAccess *write,
                            const RecordedAccess *read) {
    if (write->object != read->object) return false;
    if (write->key == read->key) return true;
    if (write->object != ALL_FILES) return !write->key || !read->key;
    const char *written = recorded_text(run, write->key), *path = recorded_text(run, read->key);
    return path_is_within(path, written) ||
           (site_of_access(run, read)->kind == SUBJECT_FOLDER && path_is_within(written, path));
}

/* The last write before `from` that can matter to `read`; NULL if there is none. */
static const RecordedAccess *write_before(const Recording *run, const RecordedAccess *from,
                                          const RecordedAccess *read) {
    for (size_t i = 0; i < LOOK_BACK && from->previous_write; i++) {
        from = &run->accesses[from->previous_write];
        if (access_bears_on(run, from, read)) return from;
    }
    return NULL;
}

static bool leaves_earlier_writes_visible(const Recording *run, const RecordedAccess *write,
                                          const RecordedAccess *read) {
    SubjectKind kind = site_of_access(run, write)->kind;
    return write->key != read->key || (kind != SUBJECT_VARIABLE && kind != SUBJECT_PROPERTY);
}

/* Sets the latest writes that the read follows in one run and not in the other. */
static bool find_parting(const Comparison *comparison, const RecordedAccess *const read[SIDE_COUNT],
                         const RecordedAccess *write[SIDE_COUNT]) {
    memcpy(write, read, SIDE_COUNT * sizeof *write);
    for (size_t i = 0; i < SHARED_WRITE_LIMIT; i++) {
        for (Side side = 0; side < SIDE_COUNT; side++)
            write[side] = write_before(comparison->runs[side], write[side], read[side]);
        const RecordedAccess *failing = write[SIDE_FAILING], *passing = write[SIDE_PASSING];
        if (!failing || !passing) return failing || passing;
        if (comparison_partner(comparison, SIDE_FAILING, failing) != passing) return true;
        if (failing->fingerprint != passing->fingerprint ||
            !leaves_earlier_writes_visible(comparison->runs[SIDE_FAILING], failing,
                                           read[SIDE_FAILING]))
            return false;
    }
    return false;
}

static bool is_users(const Comparison *comparison, const RecordedAccess *const access[SIDE_COUNT]) {
    Side side = access[SIDE_FAILING] ? SIDE_FAILING : SIDE_PASSING;
    return site_of_access(comparison->runs[side], access[side])->own_place.file;
}

static bool can_move(const Recording *run, const RecordedAccess *access) {
    return !task_is_start_or_exit(run, access->task);
}

static bool are_unordered(const Recording *run, const RecordedAccess *earlier,
                          const RecordedAccess *later) {
    return can_move(run, earlier) && can_move(run, later) &&
           !task_descends_from(run, later->task, earlier->task);
}

/* Whether the task ran while something was late, or goes back to one that did. */
static bool ran_during_delay(const Recording *run, uint32_t task) {
    for (size_t i = 0; i < run->sizes.latenesses; i++) {
        const Lateness *lateness = &run->latenesses[i];
        if (!kind_is_delay(lateness->kind) || !lateness->has_arrived || task < lateness->subject ||
            (lateness->other && task_descends_from(run, task, lateness->other)))
            return true;
    }
    return false;
}

/* False if the read follows the same writes in both runs, or sees the same. */
static bool examine_read(const Comparison *comparison, const RecordedAccess *const read[SIDE_COUNT],
                         Conflict *conflict) {
    const Recording *run = comparison->runs[SIDE_FAILING];
    const RecordedAccess *failing = read[SIDE_FAILING], *passing = read[SIDE_PASSING],
                         *write[SIDE_COUNT];
    bool is_known = failing->fingerprint && passing->fingerprint;
    if ((is_known && failing->fingerprint == passing->fingerprint) ||
        !find_parting(comparison, read, write))
        return false;
    const RecordedAccess *usual = comparison_partner(comparison, SIDE_PASSING, write[SIDE_PASSING]);
    /* It may have failed here, as a mkdir does after another has made the folder. */
    if (usual && !usual->writes) usual = write_before(run, usual, failing);
    const RecordedAccess *unusual =
        comparison_partner(comparison, SIDE_FAILING, write[SIDE_FAILING]);
    bool is_too_soon = write[SIDE_PASSING] && (!usual || usual > failing);
    bool is_too_late = write[SIDE_FAILING] && (!unusual || unusual > passing);
    /* Of a write that has moved and one that is missing, the first says more. */
    if (is_too_soon && (usual || !is_too_late || !unusual)) {
        *conflict = (Conflict){{failing, passing}, {usual, write[SIDE_PASSING]}};
        if (!usual && !can_move(run, failing)) conflict->rank = AFTERMATH;
    } else if (is_too_late) {
        *conflict = (Conflict){{write[SIDE_FAILING], unusual}, {failing, passing}};
        if (!unusual && !(are_unordered(run, write[SIDE_FAILING], failing) &&
                          ran_during_delay(run, write[SIDE_FAILING]->task)))
            conflict->rank = AFTERMATH;
    } else if (usual && unusual && usual < write[SIDE_FAILING] && unusual < write[SIDE_PASSING]) {
        *conflict = (Conflict){{usual, write[SIDE_PASSING]}, {write[SIDE_FAILING], unusual}};
    } else {
        return false;
    }
    memcpy(conflict->witness, read, sizeof conflict->witness);
    conflict->rank +=
        (is_known ? 0 : UNKNOWN_VALUE) + (access_is_update(run, failing) ? UPDATE : 0);
    return true;
}

/* A read that only the failing run has, as when a timer fires once more before it is cleared. */
static bool examine_extra_read(const Comparison *comparison, const RecordedAccess *read,
                               Conflict *conflict) {
    const Recording *run = comparison->runs[SIDE_FAILING];
    const RecordedAccess *write = write_before(run, read, read);
    if (!write || !are_unordered(run, write, read)) return false;
    /* Just one of the two must go back to what was late. */
    bool follows_delay = false;
    for (size_t i = 0; i < run->sizes.latenesses; i++)
        follows_delay |= task_descends_from(run, write->task, run->latenesses[i].subject) !=
                         task_descends_from(run, read->task, run->latenesses[i].subject);
    *conflict = (Conflict){
        {write, comparison_partner(comparison, SIDE_FAILING, write)}, {read}, {read}, ONE_SIDED};
    return follows_delay;
}

/* A write that overwrites what it comes before in the passing run, as a stale result does on a
 * page. */
static bool examine_write(const Comparison *comparison, const RecordedAccess *write,
                          Conflict *conflict) {
    const RecordedAccess *lost = write_before(comparison->runs[SIDE_FAILING], write, write);
    const RecordedAccess *partner = comparison_partner(comparison, SIDE_FAILING, write);
    const RecordedAccess *lost_partner = comparison_partner(comparison, SIDE_FAILING, lost);
    *conflict = (Conflict){{lost, lost_partner}, {write, partner}, {write, partner}, UNREAD};
    return lost_partner && lost_partner > partner && is_users(comparison, conflict->second) &&
           write->fingerprint == partner->fingerprint && write->fingerprint != lost->fingerprint &&
           site_of_access(comparison->runs[SIDE_FAILING], write)->kind != SUBJECT_CONTENTS;
}

static uint64_t id_of_line(const Comparison *comparison,
                           const RecordedAccess *const access[SIDE_COUNT]) {
    Side side = access[SIDE_FAILING] ? SIDE_FAILING : SIDE_PASSING;
    const Recording *run = comparison->runs[side];
    return id_of_place(run, site_of_access(run, access[side])->place);
}

uint64_t conflict_id(const Comparison *comparison, const Conflict *conflict) {
    return id_of_line(comparison, conflict->first) + id_of_line(comparison, conflict->second);
}

static bool are_alike(const Comparison *comparison, const Conflict *a, const Conflict *b) {
    return conflict_id(comparison, a) == conflict_id(comparison, b) ||
           access_bears_on(comparison->runs[SIDE_FAILING], a->witness[SIDE_FAILING],
                           b->witness[SIDE_FAILING]);
}

static void remove_conflict(Comparison *comparison, size_t index) {
    Conflict *at = &comparison->conflicts[index];
    memmove(at, at + 1, (--comparison->count - index) * sizeof *at);
}

/* They are offered in the order of the run, so among equals the earliest stays ahead. */
static void offer(Comparison *comparison, Conflict conflict) {
    if (!is_users(comparison, conflict.first) && !is_users(comparison, conflict.second))
        conflict.rank += IN_PACKAGE;
    size_t place = 0;
    for (; place < comparison->count && comparison->conflicts[place].rank <= conflict.rank; place++)
        if (are_alike(comparison, &comparison->conflicts[place], &conflict)) return;
    if (place == CONFLICT_LIMIT) return;
    for (size_t i = comparison->count; i-- > place;)
        if (are_alike(comparison, &comparison->conflicts[i], &conflict))
            remove_conflict(comparison, i);
    if (comparison->count == CONFLICT_LIMIT) comparison->count--;
    Conflict *at = &comparison->conflicts[place];
    memmove(at + 1, at, (comparison->count++ - place) * sizeof *at);
    *at = conflict;
}

static bool has_changed_places(const Conflict *conflict) {
    return conflict->first[SIDE_PASSING] && conflict->second[SIDE_FAILING] &&
           conflict->second[SIDE_PASSING];
}

static bool examine(const Comparison *comparison, const Table *decisive,
                    const RecordedAccess *access, Conflict *conflict) {
    bool may_be_unrecorded = comparison->runs[SIDE_PASSING]->sizes.is_partial;
    const RecordedAccess *partner = comparison_partner(comparison, SIDE_FAILING, access);
    if (!partner)
        return access->reads && !may_be_unrecorded &&
               examine_extra_read(comparison, access, conflict);
    if (!access->reads && !partner->reads) return examine_write(comparison, access, conflict);
    if (!examine_read(comparison, (const RecordedAccess *[]){access, partner}, conflict))
        return false;
    if (!influence_is_decisive(decisive, comparison->runs[SIDE_FAILING], access))
        conflict->rank += INCIDENTAL;
    return true;
}

/* Beside the likeliest cause, one that is doubtful or only follows from it is noise. */
static void drop_doubtful(Comparison *comparison) {
    for (size_t i = comparison->count; i-- > 1;) {
        const Conflict *conflict = &comparison->conflicts[i];
        if (conflict->rank > comparison->conflicts[0].rank || !has_changed_places(conflict))
            remove_conflict(comparison, i);
    }
}

bool comparison_find_conflicts(Comparison *comparison) {
    Table decisive = {0};
    bool is_ready = matching_find_partners(comparison->runs, comparison->partners) &&
                    influence_find(comparison, &decisive);
    const Recording *run = comparison->runs[SIDE_FAILING];
    for (size_t i = 1; is_ready && i < run->sizes.accesses; i++) {
        Conflict conflict;
        if (examine(comparison, &decisive, &run->accesses[i], &conflict))
            offer(comparison, conflict);
    }
    drop_doubtful(comparison);
    table_free(&decisive);
    return is_ready;
}

void comparison_free(Comparison *comparison) {
    for (Side side = 0; side < SIDE_COUNT; side++)
        free(comparison->partners[side]);
}
