/* The `mappings` of a source map (ECMA-426): which place of which original each part of a
 * generated text came from. Lines and columns count from 0. */
#ifndef GYRE_BASE_MAPPINGS_H
#define GYRE_BASE_MAPPINGS_H

#include <stdint.h>

#include "base/bytes.h"

typedef struct TextPlace {
    int32_t line, column;
} TextPlace;

enum {
    MAPPING_NONE = -1
};

/* It holds from its generated place up to that of the next one. */
typedef struct Mapping {
    TextPlace generated, original;
    int32_t source, name; /* indices into the map's lists, or MAPPING_NONE */
} Mapping;

/* All zeroes is empty. */
typedef struct Mappings {
    Bytes items; /* of Mapping */
} Mappings;

/* A map may be made of sections, each with its own lists and its own start. */
typedef struct MappingsSection {
    TextPlace start;
    int32_t first_source, source_count;
    int32_t first_name, name_count;
} MappingsSection;

/* Adds what `text` encodes. False at the first fault, such as an index that its list does not
 * have; what came before that is kept. */
bool mappings_decode(Mappings *mappings, const char *text, size_t size,
                     const MappingsSection *section);
void mappings_add(Mappings *mappings, Mapping mapping);
/* Call it after the last addition, and before any search. */
void mappings_sort(Mappings *mappings);
void mappings_free(Mappings *mappings);

/* The last one at or before the place, on whichever line. NULL if there is none. */
const Mapping *mappings_find(const Mappings *mappings, TextPlace generated);
/* The same within the place's line, or else the first of that line. */
const Mapping *mappings_find_in_line(const Mappings *mappings, TextPlace generated);

#endif
