#include "engine/clone/format.h"

const ErrorType clone_error_types[ERROR_TYPE_COUNT] = {
    {'E', "EvalError"},   {'R', "RangeError"}, {'F', "ReferenceError"},
    {'S', "SyntaxError"}, {'T', "TypeError"},  {'U', "URIError"},
};

const ViewType clone_view_types[VIEW_TYPE_COUNT] = {
    {JS_CLASS_UINT8_ARRAY, 'B', 1},      {JS_CLASS_INT8_ARRAY, 'b', 1},
    {JS_CLASS_UINT8C_ARRAY, 'C', 1},     {JS_CLASS_DATAVIEW, '?', 1},
    {JS_CLASS_UINT16_ARRAY, 'W', 2},     {JS_CLASS_INT16_ARRAY, 'w', 2},
    {JS_CLASS_UINT32_ARRAY, 'D', 4},     {JS_CLASS_INT32_ARRAY, 'd', 4},
    {JS_CLASS_BIG_UINT64_ARRAY, 'Q', 8}, {JS_CLASS_BIG_INT64_ARRAY, 'q', 8},
    {JS_CLASS_FLOAT16_ARRAY, 'h', 2},    {JS_CLASS_FLOAT32_ARRAY, 'f', 4},
    {JS_CLASS_FLOAT64_ARRAY, 'F', 8},
};

Tag clone_end_of(Tag tag) {
    switch (tag) {
    case TAG_OBJECT:
        return TAG_OBJECT_END;
    case TAG_SPARSE_ARRAY:
        return TAG_SPARSE_ARRAY_END;
    case TAG_DENSE_ARRAY:
        return TAG_DENSE_ARRAY_END;
    case TAG_MAP:
        return TAG_MAP_END;
    case TAG_SET:
        return TAG_SET_END;
    case TAG_ERROR:
        return TAG_ERROR_END;
    default:
        return TAG_PADDING;
    }
}
