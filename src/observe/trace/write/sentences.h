/* The words of the text format. Each function appends one line's worth, fit for a terminal. */
#ifndef GYRE_OBSERVE_TRACE_WRITE_SENTENCES_H
#define GYRE_OBSERVE_TRACE_WRITE_SENTENCES_H

#include "base/bytes.h"
#include "observe/trace/event.h"

void sentence_for_step(Bytes *words, const Event *event);
/* The heading of a phase, or of a queue that is drained; false if it has none. It is explained only
 * once: `explained` begins at 0, and keeps track. */
bool sentence_for_section(Bytes *words, const char *section, uint32_t *explained);
/* Why a promise job runs, if it is not to call the program; else NULL. */
const char *sentence_for_job(const Event *start);
void sentence_for_ending(Bytes *words, Ending ending, int exit_code);

#endif
