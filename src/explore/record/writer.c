#include "explore/record/writer.h"

#include <string.h>

#include "base/hash.h"
#include "observe/trace/display.h"

void writer_init(Writer *writer, Recording *recording) {
    *writer = (Writer){recording, .object_count = ALL_FILES};
    writer->sizes =
        (RecordingSizes){.origins = 1, .tasks = 1, .sites = 1, .accesses = 1, .text = 1};
    recording->sizes = writer->sizes;
    recording->origins[0].kind = NO_WAIT;
}

void writer_note_failure(Writer *writer) {
    writer->recording->sizes.has_failed = writer->sizes.has_failed = true;
}

/* Gives the index of the first of `count` new elements, or 0. */
static uint32_t extend(Writer *writer, uint32_t *size, size_t count, uint32_t limit) {
    uint32_t index = *size;
    if (count > limit - index) {
        writer->recording->sizes.is_partial = writer->sizes.is_partial = true;
        return 0;
    }
    *size += (uint32_t)count;
    writer->recording->sizes = writer->sizes;
    return index;
}

Text writer_add_text(Writer *writer, const char *text) {
    if (!text || !*text) return 0;
    uint64_t hash = hash_bytes(text, strlen(text));
    char *all = writer->recording->text, *known = table_get(&writer->texts, hash);
    if (known) return (Text)(known - all);

    Bytes shown = {0};
    display_text(&shown, text, strlen(text));
    Text added = extend(writer, &writer->sizes.text, shown.size + 1, TEXT_LIMIT);
    if (added) memcpy(all + added, bytes_text(&shown), shown.size + 1);
    if (shown.failed || !table_put(&writer->texts, hash, all + added)) writer_note_failure(writer);
    bytes_free(&shown);
    return added;
}

Text writer_take_text(Writer *writer, Bytes *text) {
    if (text->failed) writer_note_failure(writer);
    Text added = writer_add_text(writer, text->data);
    bytes_free(text);
    return added;
}

static Place place_at(Writer *writer, Position position) {
    return (Place){writer_add_text(writer, position.file), position.line};
}

bool writer_read_stack(Writer *writer, Loop *loop, Origin *origin) {
    Sighting sighting = sighting_take(engine_of_loop(loop)->ctx, &writer->files);
    if (writer->files.failed) writer_note_failure(writer);
    if (sighting.innermost.file) origin->place = place_at(writer, sighting.innermost);
    if (sighting.own.file) {
        origin->own_place = place_at(writer, sighting.own);
        origin->outer_place = place_at(writer, sighting.outermost_own);
    }
    return sighting.innermost.file;
}

/* The first record with these causes, the second and so on each get an id of their own. */
static void assign_id(Writer *writer, uint64_t *id, uint32_t task, uint64_t place) {
    uint64_t causes = id_combine(origin_of_task(writer->recording, task)->id, place);
    const uint64_t *last = table_get(&writer->last_ids, causes);
    *id = id_combine(last ? *last : causes, 1);
    if (!table_put(&writer->last_ids, causes, id)) writer_note_failure(writer);
}

uint32_t writer_add_origin(Writer *writer, Origin origin) {
    Recording *recording = writer->recording;
    uint32_t index = extend(writer, &writer->sizes.origins, 1, ORIGIN_LIMIT);
    if (!index) return 0;
    recording->origins[index] = origin;
    uint64_t call = id_combine(id_of_place(recording, origin.place),
                               id_of_place(recording, (Place){origin.label}));
    assign_id(writer, &recording->origins[index].id, origin.parent, call);
    return index;
}

void writer_add_access(Writer *writer, RecordedAccess access, uint32_t *last_write) {
    Recording *recording = writer->recording;
    uint32_t index = extend(writer, &writer->sizes.accesses, 1, ACCESS_LIMIT);
    if (!index) return;
    access.previous_write = *last_write;
    if (access.writes) *last_write = index;
    recording->accesses[index] = access;
    assign_id(writer, &recording->accesses[index].id, access.task,
              recording->sites[access.site].id);
}

uint32_t writer_add_site(Writer *writer, AccessSite site) {
    uint32_t index = extend(writer, &writer->sizes.sites, 1, SITE_LIMIT);
    if (index) writer->recording->sites[index] = site;
    return index;
}

uint32_t writer_add_task(Writer *writer, uint32_t origin, Time time) {
    uint32_t index = extend(writer, &writer->sizes.tasks, 1, TASK_LIMIT);
    if (index) writer->recording->tasks[index] = (RecordedTask){origin, .time = time};
    return index;
}

Lateness *writer_add_lateness(Writer *writer) {
    if (writer->sizes.latenesses == DEVIATION_LIMIT) return NULL;
    uint32_t index = extend(writer, &writer->sizes.latenesses, 1, DEVIATION_LIMIT);
    return &writer->recording->latenesses[index];
}

uint32_t fingerprint_of(const void *bytes, size_t size) {
    return (uint32_t)hash_bytes(bytes, size) | 1;
}
