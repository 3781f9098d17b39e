/* setTimeout and setInterval, and their Timeout objects. */
#ifndef GYRE_NODE_TIMERS_TIMEOUT_H
#define GYRE_NODE_TIMERS_TIMEOUT_H

#include "node/timers/scheduled.h"

typedef struct Timeout {
    Scheduled scheduled;
    Timer timer;
    int32_t delay;    /* in milliseconds; -1 once it is cleared */
    uint32_t id : 30; /* 0 until a script asks for it */
    bool repeats : 1;
    bool is_internal : 1; /* set by one of gyre's modules, and not by the program */
} Timeout;

/* Where versions of Node differ. Each returns false with an exception pending. */
typedef struct TimeoutRules {
    bool (*start)(NodeHost *node, Timeout *timeout, Time now);
    /* Starts an interval again after its callback. `began` is when that callback started. */
    bool (*repeat)(NodeHost *node, Timeout *timeout, Time began);
    /* Called when script unreferences a timer that is waiting. May be NULL. */
    bool (*unreference)(NodeHost *node, Timeout *timeout);
} TimeoutRules;

extern const TimeoutRules timeout_rules, node10_timeout_rules;

/* Puts a timer at the end of the list of that duration. False with an exception pending. */
bool timeout_start_at(NodeHost *node, Timeout *timeout, Time now, Time duration);
/* Stops a timer, and unpins its object. That may free `timeout`. */
void timeout_destroy(NodeHost *node, Timeout *timeout);

bool timeout_define_class(JSContext *ctx);
JSClassCall timeout_set, timeout_set_interval, timeout_clear;
/* (callback, delay, repeats): unreferenced, and told apart from the program's timers in traces. */
JSClassCall timeout_set_internal;
/* The host's `start_hidden_timer`. */
bool timeout_start_hidden(Agent *agent, JSValueConst function, double delay);
/* For process.getActiveResourcesInfo(), where a timer still counts while its callback runs. */
size_t timeout_count_active(const NodeHost *node);

#endif
