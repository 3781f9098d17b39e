/* Formatted text, whole or in the parts that formatToParts() gives. */
#ifndef GYRE_INTL_PARTS_H
#define GYRE_INTL_PARTS_H

#include "intl/call.h"

/* What script asks for. */
typedef enum Form {
    FORM_TEXT,
    FORM_PARTS,
    FORM_RANGE_PARTS /* each part also says which end of the range it is from */
} Form;

JSValue parts_of_value(IcuCall *call, const UFormattedValue *value, Form form);
/* The parts of the call's text, which is a date. */
JSValue parts_of_date(IcuCall *call, UFieldPositionIterator *fields);

#endif
