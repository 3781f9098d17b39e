#include "explore/recording.h"

#include <string.h>

#include "base/hash.h"
#include "platform/process/fork_server.h"

Recording *recording_new(void) {
    return shared_memory_new(sizeof(Recording));
}

void recording_free(Recording *recording) {
    shared_memory_free(recording, sizeof(Recording));
}

void recording_clear(Recording *recording) {
    recording->sizes = (RecordingSizes){0};
}

Recording *recording_copy(const Recording *recording) {
    Recording *copy = recording_new();
    if (!copy) return NULL;
    RecordingSizes sizes = copy->sizes = recording->sizes;
    memcpy(copy->latenesses, recording->latenesses, sizeof copy->latenesses);
    memcpy(copy->origins, recording->origins, sizes.origins * sizeof(Origin));
    memcpy(copy->tasks, recording->tasks, sizes.tasks * sizeof(RecordedTask));
    memcpy(copy->sites, recording->sites, sizes.sites * sizeof(AccessSite));
    memcpy(copy->accesses, recording->accesses, sizes.accesses * sizeof(RecordedAccess));
    memcpy(copy->text, recording->text, sizes.text);
    return copy;
}

uint64_t id_combine(uint64_t id, uint64_t part) {
    char both[sizeof id + sizeof part];
    memcpy(both, &id, sizeof id);
    memcpy(both + sizeof id, &part, sizeof part);
    return hash_bytes(both, sizeof both);
}

uint64_t id_of_place(const Recording *recording, Place place) {
    const char *file = recorded_text(recording, place.file);
    return id_combine(hash_bytes(file, strlen(file)), (uint64_t)place.line);
}

bool task_is_start_or_exit(const Recording *recording, uint32_t task) {
    const Origin *origin = origin_of_task(recording, task);
    const char *label = recorded_text(recording, origin->label);
    return origin->kind == NO_WAIT &&
           (!strcmp(label, "script") || !strcmp(label, "exit") || !origin->parent);
}

/* A task's parent has a lower index. */
bool task_descends_from(const Recording *recording, uint32_t task, uint32_t ancestor) {
    while (task > ancestor)
        task = origin_of_task(recording, task)->parent;
    return task == ancestor;
}
