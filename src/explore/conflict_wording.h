/* A conflict for people, and for the viewer. */
#ifndef GYRE_EXPLORE_CONFLICT_WORDING_H
#define GYRE_EXPLORE_CONFLICT_WORDING_H

#include "explore/conflicts.h"
#include "explore/wording.h"

enum {
    HISTORY_LIMIT = 8
};

typedef struct ConflictWording {
    const Comparison *comparison;
    const Conflict *conflict;
    const char *folder;    /* may be NULL */
    const char *other_run; /* what the passing side is called: "a passing order" */
} ConflictWording;

/* What one run did to the subject of a conflict, around the two accesses. */
typedef struct History {
    const RecordedAccess *accesses[HISTORY_LIMIT];
    size_t count;
} History;

History conflict_history(const ConflictWording *wording, Side side);
bool conflict_includes(const Conflict *conflict, Side side, const RecordedAccess *access);

/* Each appends to `text`: "`account.balance`" or "the file `a.txt`"; a few sentences, without a
 * newline; and the history of the failing run as a table. */
void conflict_word_subject(const ConflictWording *wording, Bytes *text);
void conflict_word_summary(const ConflictWording *wording, Bytes *text);
void conflict_word_history(const ConflictWording *wording, Bytes *text);
/* What an access saw or wrote, if that is known. */
void access_word_value(const Recording *run, const RecordedAccess *access, Bytes *text);

#endif
