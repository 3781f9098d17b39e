#include "observe/trace/event.h"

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
