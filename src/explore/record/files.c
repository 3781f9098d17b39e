#include "explore/record/files.h"

#include <string.h>

enum {
    SHOWN_SIZE = 40
};

/* The verb is no part of its id, since a call that fails in one order may succeed in another. */
static uint32_t site_for(FileRecorder *files, Writer *writer, const LoopEvent *event,
                         const Origin *call) {
    Recording *recording = writer->recording;
    AccessSite site = {id_combine(id_of_place(recording, call->place),
                                  fingerprint_of(event->label, strlen(event->label))),
                       event->is_folder ? SUBJECT_FOLDER : SUBJECT_FILE, call->place,
                       call->own_place, writer_add_text(writer, event->name)};
    uint64_t key =
        id_combine(id_combine(site.id, site.verb), id_of_place(recording, site.own_place));
    const AccessSite *known = table_get(&files->sites, key);
    if (known) return (uint32_t)(known - recording->sites);
    uint32_t index = writer_add_site(writer, site);
    if (!table_put(&files->sites, key, &recording->sites[index])) writer_note_failure(writer);
    return index;
}

static Text show_value(Writer *writer, const LoopEvent *event) {
    Bytes text = {0};
    if (!event->has_contents) {
        bytes_append(&text, event->text, event->size);
    } else if (event->size > SHOWN_SIZE || memchr(event->text, '\0', event->size)) {
        bytes_printf(&text, "%zu bytes", event->size);
    } else {
        bytes_append_text(&text, "'");
        for (const char *at = event->text; at < event->text + event->size; at++)
            bytes_append(&text, *at == '\n' ? "\\n" : at, *at == '\n' ? 2 : 1);
        bytes_append_text(&text, "'");
    }
    return writer_take_text(writer, &text);
}

void files_record(FileRecorder *files, Writer *writer, const LoopEvent *event, uint32_t task,
                  const Origin *call) {
    RecordedAccess access = {.task = task,
                             .site = site_for(files, writer, event, call),
                             .object = ALL_FILES,
                             .key = writer_add_text(writer, event->path),
                             .value = show_value(writer, event),
                             .fingerprint = fingerprint_of(event->text, event->size),
                             .reads = !event->flag,
                             .writes = event->flag};
    /* A file that is moved or copied brings along what was written to it. */
    const RecordedAccess *source =
        table_get(&files->last_writes, writer_add_text(writer, event->former_path));
    if (source && event->flag) access.value = source->value;
    writer_add_access(writer, access, &files->last_write);
    RecordedAccess *added = &writer->recording->accesses[files->last_write];
    if (event->flag && access.value && !table_put(&files->last_writes, access.key, added))
        writer_note_failure(writer);
}
