/* This walks backwards through the failing run. Where a task takes another branch than in the
 * passing run, the last thing that it has read with another value is decisive. Where a task writes
 * another value to a decisive thing, the last such read before that write is decisive too. */
#include "explore/influence.h"

enum {
    UPDATE_LENGTH = 6 /* in accesses */
};

static uint64_t key_of(const RecordedAccess *access) {
    return (uint64_t)access->object << 32 | access->key;
}

/* A file, an event or a promise has its effects in other tasks, so it always counts as decisive. */
bool influence_is_decisive(const Table *decisive, const Recording *run,
                           const RecordedAccess *access) {
    SubjectKind kind = site_of_access(run, access)->kind;
    return (kind != SUBJECT_VARIABLE && kind != SUBJECT_PROPERTY && kind != SUBJECT_CONTENTS) ||
           table_get(decisive, key_of(access));
}

static const RecordedAccess *next_in_task(const Recording *run, const RecordedAccess *access) {
    const RecordedAccess *next = access + 1;
    return next < &run->accesses[run->sizes.accesses] && next->task == access->task ? next : NULL;
}

bool access_is_update(const Recording *run, const RecordedAccess *read) {
    const RecordedAccess *next = read;
    for (size_t i = 0; i < UPDATE_LENGTH && (next = next_in_task(run, next)); i++) {
        if (key_of(next) != key_of(read)) continue;
        const AccessSite *site = site_of_access(run, next);
        return next->writes && site->kind != SUBJECT_CONTENTS && next->object != ALL_FILES &&
               place_equals(site->place, site_of_access(run, read)->place);
    }
    return false;
}

static bool diverge_after(const Comparison *comparison, const RecordedAccess *failing,
                          const RecordedAccess *passing) {
    const Recording *const *runs = comparison->runs;
    failing = next_in_task(runs[SIDE_FAILING], failing);
    passing = next_in_task(runs[SIDE_PASSING], passing);
    if (!failing || !passing) return failing || passing;
    return site_of_access(runs[SIDE_FAILING], failing)->id !=
           site_of_access(runs[SIDE_PASSING], passing)->id;
}

bool influence_find(const Comparison *comparison, Table *decisive) {
    const Recording *run = comparison->runs[SIDE_FAILING];
    bool wants_cause = false;
    for (size_t i = run->sizes.accesses; i-- > 1;) {
        const RecordedAccess *access = &run->accesses[i];
        const RecordedAccess *partner = comparison_partner(comparison, SIDE_FAILING, access);
        if (!next_in_task(run, access)) wants_cause = false;
        if (!partner) continue;
        bool differs = access->fingerprint != partner->fingerprint;
        wants_cause |= diverge_after(comparison, access, partner) ||
                       (access->writes && differs && influence_is_decisive(decisive, run, access));
        if (!wants_cause || !access->reads || (access->fingerprint && !differs) ||
            access_is_update(run, access))
            continue;
        if (!table_put(decisive, key_of(access), decisive)) return false;
        /* A package, such as one of assertions, only hands on what it was given. */
        wants_cause = !differs || !site_of_access(run, access)->own_place.file;
    }
    return true;
}
