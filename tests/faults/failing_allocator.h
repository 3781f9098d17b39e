/* Stands between gyre and the allocators that it calls, by way of the linker's --wrap. What QuickJS
 * allocates for itself is let through. */
#ifndef GYRE_TESTS_FAILING_ALLOCATOR_H
#define GYRE_TESTS_FAILING_ALLOCATOR_H

#include <stdbool.h>

/* Before anything else. The processes that are forked afterwards share one count. */
bool allocator_init(void);
/* Fails just the allocation with this number, counted from now and from 1. */
void allocator_fail_at(long number);
/* Fails no more. Whether that allocation was reached. */
bool allocator_recover(void);

#endif
