#include "base/mappings.h"

#include <stdlib.h>

#include "base/base64.h"

/* The numbers of a segment, in their order. It has the first one, four, or all five. */
typedef enum Field {
    GENERATED_COLUMN,
    SOURCE,
    ORIGINAL_LINE,
    ORIGINAL_COLUMN,
    NAME,
    FIELD_COUNT
} Field;

typedef struct Decoder {
    const char *at, *end;
    int64_t line;
    int64_t fields[FIELD_COUNT]; /* a segment gives the differences from the one before */
} Decoder;

/* Each digit gives five bits, lowest first, and its sixth says that another follows. The lowest
 * bit of all is the sign. */
static bool read_difference(Decoder *decoder, int64_t *difference) {
    int64_t bits = 0;
    for (int shift = 0; shift <= 30 && decoder->at < decoder->end; shift += 5) {
        int digit = base64_value((uint8_t)*decoder->at++);
        if (digit < 0) return false;
        bits |= (int64_t)(digit & 31) << shift;
        if (digit & 32) continue;
        *difference = bits & 1 ? -(bits >> 1) : bits >> 1;
        return true;
    }
    return false;
}

/* With room to count from 1. */
static bool is_in_range(int64_t number) {
    return number >= 0 && number < INT32_MAX;
}

static bool is_at_separator(const Decoder *decoder) {
    return decoder->at == decoder->end || *decoder->at == ',' || *decoder->at == ';';
}

static bool read_segment(Decoder *decoder, const MappingsSection *section, Mapping *mapping) {
    int64_t *fields = decoder->fields;
    int count = 0;
    for (int64_t difference; !is_at_separator(decoder); count++) {
        if (count == FIELD_COUNT || !read_difference(decoder, &difference)) return false;
        fields[count] += difference;
        if (!is_in_range(fields[count])) return false;
    }
    int64_t line = decoder->line + section->start.line;
    int64_t column = fields[GENERATED_COLUMN] + (decoder->line ? 0 : section->start.column);
    if (!is_in_range(line) || !is_in_range(column)) return false;

    *mapping = (Mapping){{(int32_t)line, (int32_t)column}, {0}, MAPPING_NONE, MAPPING_NONE};
    if (count <= ORIGINAL_COLUMN) return count == 1;
    if (fields[SOURCE] >= section->source_count) return false;
    mapping->source = section->first_source + (int32_t)fields[SOURCE];
    mapping->original =
        (TextPlace){(int32_t)fields[ORIGINAL_LINE], (int32_t)fields[ORIGINAL_COLUMN]};
    /* The place is right even where a tool has dropped the list of names. */
    if (count > NAME && fields[NAME] < section->name_count)
        mapping->name = section->first_name + (int32_t)fields[NAME];
    return true;
}

bool mappings_decode(Mappings *mappings, const char *text, size_t size,
                     const MappingsSection *section) {
    Decoder decoder = {text, text + size};
    while (decoder.at < decoder.end) {
        Mapping mapping;
        if (!is_at_separator(&decoder)) {
            if (!read_segment(&decoder, section, &mapping)) return false;
            mappings_add(mappings, mapping);
        } else if (*decoder.at++ == ';') {
            decoder.line++;
            decoder.fields[GENERATED_COLUMN] = 0;
        }
    }
    return !mappings->items.failed;
}

void mappings_add(Mappings *mappings, Mapping mapping) {
    bytes_append(&mappings->items, &mapping, sizeof mapping);
}

void mappings_free(Mappings *mappings) {
    bytes_free(&mappings->items);
}

static Mapping *items_of(const Mappings *mappings, size_t *count) {
    *count = mappings->items.size / sizeof(Mapping);
    return (Mapping *)mappings->items.data;
}

static int compare_places(TextPlace a, TextPlace b) {
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

static int compare_mappings(const void *a, const void *b) {
    return compare_places(((const Mapping *)a)->generated, ((const Mapping *)b)->generated);
}

/* Nearly every map is in order as it comes. */
void mappings_sort(Mappings *mappings) {
    size_t count, sorted = 1;
    Mapping *items = items_of(mappings, &count);
    while (sorted < count && compare_mappings(&items[sorted - 1], &items[sorted]) <= 0)
        sorted++;
    if (sorted < count) qsort(items, count, sizeof *items, compare_mappings);
}

/* How many are at or before the place. */
static size_t count_up_to(const Mappings *mappings, TextPlace place) {
    size_t low = 0, high;
    const Mapping *items = items_of(mappings, &high);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_places(items[middle].generated, place) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Mapping *mappings_find(const Mappings *mappings, TextPlace generated) {
    size_t count, before = count_up_to(mappings, generated);
    return before ? &items_of(mappings, &count)[before - 1] : NULL;
}

const Mapping *mappings_find_in_line(const Mappings *mappings, TextPlace generated) {
    size_t count, before = count_up_to(mappings, generated);
    const Mapping *items = items_of(mappings, &count);
    if (before && items[before - 1].generated.line == generated.line) return &items[before - 1];
    return before < count && items[before].generated.line == generated.line ? &items[before] : NULL;
}
