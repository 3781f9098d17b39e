#include "explore/run_log.h"

bool label_set_once(char label[LABEL_SIZE], const char *text) {
    if (label[0]) return false;
    (void)snprintf(label, LABEL_SIZE, "%s", text && *text ? text : "?");
    for (char *at = label; *at; at++)
        if ((unsigned char)*at < ' ') *at = '?';
    return true;
}

bool run_log_follows(const RunLog *log, const Schedule *schedule) {
    return log->taken.count >= schedule->count;
}

uint32_t run_log_count_passers(const RunLog *log, uint32_t index) {
    return log->records[index].passers[passer_counted_by(log->taken.deviations[index].id)];
}

bool run_log_is_obstructed(const RunLog *log) {
    return log->obstacles[OBSTACLE_FILES][0] || log->obstacles[OBSTACLE_NETWORK][0];
}

void obstacle_describe(Obstacle obstacle, const char *label, Bytes *text) {
    if (obstacle == OBSTACLE_FILES)
        bytes_printf(text,
                     "The program changed %s in its private view of the files, and then started a "
                     "child process, which sees the real disk without that change. With "
                     "--real-files the program changes the real disk.",
                     label);
    else
        bytes_printf(text,
                     "The program tried to reach %s, which was refused because it is outside this "
                     "machine. --real-network allows that.",
                     label);
}
