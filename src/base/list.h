/* A circular, intrusive, doubly linked list: every operation is O(1) and none allocates. */
#ifndef GYRE_BASE_LIST_H
#define GYRE_BASE_LIST_H

#include <stdbool.h>

#include "base/macros.h"

/* A list's head and its members' links are the same type. */
typedef struct Link {
    struct Link *prev, *next;
} Link;

/* The body may remove `link`, and no other member. */
#define list_for_each(link, list)                                                                  \
    for (Link *link = (list)->next, *link##_after = link->next; link != (list);                    \
         link = link##_after, link##_after = link->next)

static inline void list_init(Link *list) {
    list->prev = list->next = list;
}

static inline bool list_is_empty(const Link *list) {
    return list->next == list;
}

static inline void list_insert_before(Link *position, Link *link) {
    link->prev = position->prev;
    link->next = position;
    position->prev->next = link;
    position->prev = link;
}

static inline void list_append(Link *list, Link *link) {
    list_insert_before(list, link);
}

static inline void list_prepend(Link *list, Link *link) {
    list_insert_before(list->next, link);
}

/* Leaves `link` as an empty list, so removing it again is harmless. */
static inline void list_remove(Link *link) {
    link->prev->next = link->next;
    link->next->prev = link->prev;
    list_init(link);
}

/* Removes and returns the first member; NULL if there is none. */
static inline Link *list_shift(Link *list) {
    Link *first = list->next;
    if (first == list) return NULL;
    list->next = first->next;
    first->next->prev = list;
    list_init(first);
    return first;
}

/* Moves every member of `from` to the end of `to`. */
static inline void list_splice(Link *to, Link *from) {
    if (list_is_empty(from)) return;
    from->next->prev = to->prev;
    from->prev->next = to;
    to->prev->next = from->next;
    to->prev = from->prev;
    list_init(from);
}

#endif
