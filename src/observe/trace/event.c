#include "observe/trace/event.h"

#include <stdlib.h>
#include <string.h>

#define EVENT_TYPE_NAME(type, name) name,

const char *event_type_name(EventType type) {
    static const char *const names[] = {EVENT_TYPES(EVENT_TYPE_NAME)};
    return names[type];
}

const char *ending_name(Ending ending) {
    static const char *const names[] = {[ENDING_FINISHED] = "finished",
                                        [ENDING_MAX_EVENTS] = "max-events",
                                        [ENDING_INTERRUPTED] = "interrupted",
                                        [ENDING_OUT_OF_MEMORY] = "out-of-memory",
                                        [ENDING_SINK_FAILED] = "failed"};
    return names[ending];
}

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

size_t event_footprint(const Event *event) {
    size_t terminators = 4;
    return sizeof(Event) + length_of(event->name) + event->size + length_of(event->variables) +
           length_of(event->objects) + terminators;
}

static const char *copy_to(char **space, const char *text, size_t size) {
    if (!text) return NULL;
    char *copy = memcpy(*space, text, size);
    copy[size] = '\0';
    *space += size + 1;
    return copy;
}

Event *event_copy(const Event *event) {
    Event *copy = malloc(event_footprint(event));
    if (!copy) return NULL;
    *copy = *event;
    char *space = (char *)(copy + 1);
    copy->name = copy_to(&space, event->name, length_of(event->name));
    copy->text = copy_to(&space, event->text, event->size);
    copy->variables = copy_to(&space, event->variables, length_of(event->variables));
    copy->objects = copy_to(&space, event->objects, length_of(event->objects));
    return copy;
}
