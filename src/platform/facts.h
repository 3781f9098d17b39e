/* What a platform can tell about the machine and the process. */
#ifndef GYRE_PLATFORM_FACTS_H
#define GYRE_PLATFORM_FACTS_H

typedef enum DescriptorKind {
    DESCRIPTOR_UNKNOWN,
    DESCRIPTOR_FILE,
    DESCRIPTOR_TERMINAL,
    DESCRIPTOR_TCP,
    DESCRIPTOR_PIPE /* or a Unix socket */
} DescriptorKind;

typedef enum Topic {
    /* Records, as JSON, which is the shortest way to a script's objects. */
    TOPIC_SYSTEM,
    TOPIC_LOAD,
    TOPIC_USER,
    TOPIC_PROCESSORS,
    TOPIC_INTERFACES,
    /* Plain text. */
    TOPIC_PROGRAM_NAME,
    TOPIC_PROGRAM_PATH
} Topic;

typedef enum Figure {
    FIGURE_PID,
    FIGURE_PARENT_PID,
    FIGURE_PROCESS_GROUP,
    FIGURE_USER,
    FIGURE_GROUP,
    FIGURE_EFFECTIVE_USER,
    FIGURE_EFFECTIVE_GROUP,
    FIGURE_RESIDENT_BYTES,
    FIGURE_AVAILABLE_BYTES,
    FIGURE_CONSTRAINED_BYTES,
    FIGURE_USER_TIME, /* in microseconds, as are the next three */
    FIGURE_SYSTEM_TIME,
    FIGURE_THREAD_USER_TIME,
    FIGURE_THREAD_SYSTEM_TIME,
    FIGURE_PEAK_RESIDENT_KILOBYTES,
    FIGURE_MINOR_FAULTS,
    FIGURE_MAJOR_FAULTS,
    FIGURE_BLOCKS_READ,
    FIGURE_BLOCKS_WRITTEN,
    FIGURE_VOLUNTARY_SWITCHES,
    FIGURE_FORCED_SWITCHES
} Figure;

#endif
