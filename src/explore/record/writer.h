/* Adds records to a Recording. Past a limit each call gives 0, and the recording is partial. */
#ifndef GYRE_EXPLORE_RECORD_WRITER_H
#define GYRE_EXPLORE_RECORD_WRITER_H

#include "base/table.h"
#include "explore/recording.h"
#include "observe/origins/sighting.h"

/* It has the true sizes, so that each run of a fork server goes on from where the server was. */
typedef struct Writer {
    Recording *recording;
    RecordingSizes sizes;
    Table texts;    /* by their hashes */
    Table last_ids; /* of the latest origin or access with the same causes, by the hash of those */
    FileNames files;
    uint32_t object_count;
} Writer;

void writer_init(Writer *writer, Recording *recording);
/* Memory has run out. */
void writer_note_failure(Writer *writer);

/* Control characters are spelt out. Takes NULL. */
Text writer_add_text(Writer *writer, const char *text);
/* The same, and frees `text`. */
Text writer_take_text(Writer *writer, Bytes *text);
/* Sets the places of `origin` that the stack shows. False if none of the program's code is on it.
 */
bool writer_read_stack(Writer *writer, Loop *loop, Origin *origin);

/* These set the record's `id`. */
uint32_t writer_add_origin(Writer *writer, Origin origin);
/* `last_write` is the object's own, and is kept up to date. */
void writer_add_access(Writer *writer, RecordedAccess access, uint32_t *last_write);

uint32_t writer_add_site(Writer *writer, AccessSite site);
uint32_t writer_add_task(Writer *writer, uint32_t origin, Time time);
/* NULL past the limit. */
Lateness *writer_add_lateness(Writer *writer);

/* Never 0. */
uint32_t fingerprint_of(const void *bytes, size_t size);

#endif
