/* The system's constants, by name. Each list ends with an entry whose name is NULL. */
#ifndef GYRE_PLATFORM_CONSTANTS_H
#define GYRE_PLATFORM_CONSTANTS_H

typedef struct Constant {
    const char *name;
    int value;
} Constant;

extern const Constant file_constants[], dlopen_constants[], errno_constants[], signal_constants[],
    priority_constants[];

#endif
