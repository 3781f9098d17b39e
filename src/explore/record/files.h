/* Records what a run does to files. */
#ifndef GYRE_EXPLORE_RECORD_FILES_H
#define GYRE_EXPLORE_RECORD_FILES_H

#include "explore/record/writer.h"

/* All zeroes is a new one. */
typedef struct FileRecorder {
    Table sites;       /* by their ids */
    Table last_writes; /* by path */
    uint32_t last_write;
} FileRecorder;

/* `event` is a LOOP_FILE, and `call` has the places of the call that it is part of. */
void files_record(FileRecorder *files, Writer *writer, const LoopEvent *event, uint32_t task,
                  const Origin *call);

#endif
