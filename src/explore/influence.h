/* Tells what steers the failing run from what merely differs in it, such as a counter or a log. */
#ifndef GYRE_EXPLORE_INFLUENCE_H
#define GYRE_EXPLORE_INFLUENCE_H

#include "base/table.h"
#include "explore/conflicts.h"

/* Fills `decisive`, which the caller frees. False when out of memory. */
bool influence_find(const Comparison *comparison, Table *decisive);
/* Whether what this access of the failing run touches has made some code go another way. */
bool influence_is_decisive(const Table *decisive, const Recording *run,
                           const RecordedAccess *access);
/* Whether a read is the first half of `count++` or `total += n`. */
bool access_is_update(const Recording *run, const RecordedAccess *read);

#endif
