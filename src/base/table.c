#include "base/table.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

static size_t home_of(const Table *table, uint64_t key) {
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (table->capacity - 1);
}

/* The slot that holds `key`, or the free one where it belongs. */
static TableSlot *find_slot(const Table *table, uint64_t key) {
    size_t at = home_of(table, key);
    while (table->slots[at].value && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static bool grow(Table *table) {
    Table larger = {.capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY,
                    .count = table->count};
    larger.slots = calloc(larger.capacity, sizeof(TableSlot));
    if (!larger.slots) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value) *find_slot(&larger, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = larger;
    return true;
}

void *table_get(const Table *table, uint64_t key) {
    return table->count ? find_slot(table, key)->value : NULL;
}

bool table_put(Table *table, uint64_t key, void *value) {
    if (table->count * 2 >= table->capacity && !grow(table)) return false;
    TableSlot *slot = find_slot(table, key);
    if (!slot->value) table->count++;
    *slot = (TableSlot){key, value};
    return true;
}

void *table_remove(Table *table, uint64_t key) {
    if (!table->count) return NULL;
    TableSlot *slot = find_slot(table, key);
    void *value = slot->value;
    if (!value) return NULL;

    /* Close the gap instead of leaving a tombstone, so that churn never slows a lookup. */
    size_t mask = table->capacity - 1;
    size_t gap = (size_t)(slot - table->slots);
    for (size_t at = (gap + 1) & mask; table->slots[at].value; at = (at + 1) & mask) {
        size_t displacement = (at - home_of(table, table->slots[at].key)) & mask;
        if (displacement < ((at - gap) & mask)) continue;
        table->slots[gap] = table->slots[at];
        gap = at;
    }
    table->slots[gap].value = NULL;
    table->count--;
    return value;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){0};
}

void table_free_with_values(Table *table) {
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i].value);
    table_free(table);
}
