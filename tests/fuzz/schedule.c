/* Schedule tokens: any text is refused, or is the one spelling of a schedule within its bounds. */
#include "explore/schedule.h"

#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *token = strndup((const char *)data, size);
    require(token);
    Schedule schedule;
    if (schedule_parse(token, &schedule)) {
        require(schedule.count <= DEVIATION_LIMIT && schedule.max_delay_ms <= MAX_DELAY_LIMIT_MS);
        for (uint32_t i = 0; i < schedule.count; i++) {
            const Deviation *deviation = &schedule.deviations[i];
            require(deviation->way > 0 && deviation->id.kind < DECISION_KIND_COUNT);
        }
        Bytes again = {0};
        schedule_format(&schedule, &again);
        require(strcmp(again.data, token) == 0);
        bytes_free(&again);
    }
    free(token);
    return 0;
}
