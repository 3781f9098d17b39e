/* A hash table from 64-bit keys to non-null pointers. All zeroes is an empty table. */
#ifndef GYRE_BASE_TABLE_H
#define GYRE_BASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TableSlot {
    uint64_t key;
    void *value; /* NULL in a free slot */
} TableSlot;

typedef struct Table {
    TableSlot *slots;
    size_t capacity, count;
} Table;

void *table_get(const Table *table, uint64_t key);
/* Adds or replaces. False when out of memory. */
bool table_put(Table *table, uint64_t key, void *value);
/* Returns the value that was removed, or NULL. */
void *table_remove(Table *table, uint64_t key);
void table_free(Table *table);
/* The same, for values that came from malloc(). */
void table_free_with_values(Table *table);

#endif
