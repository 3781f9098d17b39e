#include <string.h>

#include "engine/bind/objects.h"
#include "engine/errors/error_stack.h"
#include "engine/source_maps/source_maps.h"

static SharedClassId map_class;

static void map_finalize(JSRuntime *rt, JSValueConst object) {
    source_map_release(JS_GetOpaque(object, map_class));
}

static JSValue parse_map(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool is_whole;
    SourceMap *map = source_map_from_payload(ctx, argv[0], NULL, &is_whole);
    JSValue object = map ? JS_NewObjectClass(ctx, map_class) : JS_EXCEPTION;
    if (JS_SetOpaque(object, map) < 0) source_map_release(map);
    return object;
}

static bool set_integer(JSContext *ctx, JSValueConst object, const char *name, int32_t integer) {
    return object_set(ctx, object, name, JS_NewInt32(ctx, integer));
}

static JSValue map_find(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const SourceMap *map = JS_GetOpaque2(ctx, self, map_class);
    TextPlace place;
    if (!map || JS_ToInt32(ctx, &place.line, argv[0]) || JS_ToInt32(ctx, &place.column, argv[1]))
        return JS_EXCEPTION;
    const Mapping *mapping = mappings_find(&map->mappings, place);
    if (!mapping) return JS_UNDEFINED;

    const char *name = source_map_name(map, mapping);
    JSValue entry = JS_NewObject(ctx);
    bool ok = set_integer(ctx, entry, "generatedLine", mapping->generated.line) &&
              set_integer(ctx, entry, "generatedColumn", mapping->generated.column);
    if (ok && mapping->source != MAPPING_NONE)
        ok = object_set(ctx, entry, "originalSource",
                        string_from_bytes(ctx, &source_map_original(map, mapping)->name)) &&
             set_integer(ctx, entry, "originalLine", mapping->original.line) &&
             set_integer(ctx, entry, "originalColumn", mapping->original.column) &&
             (!name || object_set(ctx, entry, "name", JS_NewString(ctx, name)));
    if (!ok) value_replace(ctx, &entry, JS_EXCEPTION);
    return entry;
}

static JSValue describe_map(JSContext *ctx, const SourceText *source) {
    size_t count;
    const Original *originals = source_map_originals(source->map, &count);
    JSValue names = JS_NewArray(ctx), found = JS_NewObject(ctx);
    for (size_t i = 0; i < count; i++)
        array_put(ctx, &names, (uint32_t)i, string_from_bytes(ctx, &originals[i].name));
    if (!object_set(ctx, found, "originals", names) ||
        !object_set(ctx, found, "json", string_from_bytes(ctx, &source->map->json)) ||
        !object_set(ctx, found, "text", JS_NewStringLen(ctx, source->text, source->size)))
        value_replace(ctx, &found, JS_EXCEPTION);
    return found;
}

static JSValue visible_map_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    if (!name) return JS_EXCEPTION;
    const SourceText *source = source_find(ctx, name, strlen(name), 1);
    JS_FreeCString(ctx, name);
    return source && source->map && source->map->is_visible ? describe_map(ctx, source)
                                                            : JS_UNDEFINED;
}

static JSValue set_support(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SourceMapOptions *options = source_maps_options(ctx);
    if (!options) return JS_EXCEPTION;
    options->are_enabled = JS_ToBool(ctx, argv[0]);
    options->in_packages = options->are_enabled && JS_ToBool(ctx, argv[1]);
    return JS_UNDEFINED;
}

static JSValue describe_place(JSContext *ctx, MappedPlace mapped) {
    const Bytes *text =
        source_maps_original_text(ctx, source_map_original(mapped.map, mapped.mapping));
    JSValue found = JS_NewObject(ctx);
    if (!object_set(ctx, found, "file", JS_NewString(ctx, mapped.place.file)) ||
        !set_integer(ctx, found, "line", mapped.place.line) ||
        !set_integer(ctx, found, "column", mapped.place.column) ||
        !object_set(ctx, found, "text", string_from_utf8(ctx, bytes_text(text), text->size)))
        value_replace(ctx, &found, JS_EXCEPTION);
    return found;
}

static JSValue original_at(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    FilePlace place;
    if (JS_ToInt32(ctx, &place.line, argv[1]) || JS_ToInt32(ctx, &place.column, argv[2]))
        return JS_EXCEPTION;
    place.file = JS_ToCString(ctx, argv[0]);
    if (!place.file) return JS_EXCEPTION;
    MappedPlace mapped = source_maps_resolve(ctx, place);
    JSValue found = mapped.map ? describe_place(ctx, mapped) : JS_UNDEFINED;
    JS_FreeCString(ctx, place.file);
    return found;
}

static JSValue map_transform(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t size;
    const uint32_t(*offsets)[2] = (const uint32_t(*)[2])typed_array_bytes(ctx, argv[2], &size);
    SourceMap *map =
        offsets ? source_map_from_offsets(ctx, argv[0], argv[1], offsets, size / sizeof *offsets)
                : NULL;
    return map ? source_maps_add_transform(ctx, map) : JS_EXCEPTION;
}

static JSValue place_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SourceText source = {0};
    JSPlace place = {0};
    bool ok =
        source_from_arguments(ctx, &source, (JSValueConst[]){argv[1], argv[2], JS_UNDEFINED}) &&
        JS_ToInt32(ctx, &place.line, argv[3]) == 0 &&
        JS_ToInt32(ctx, &place.column, argv[4]) == 0 && source_keep(ctx, &source);
    if (ok) error_set_place_in_source(ctx, argv[0], source.name, place);
    source_free_arguments(ctx, &source);
    return ok ? JS_DupValue(ctx, argv[0]) : JS_EXCEPTION;
}

static const JSCFunctionListEntry map_members[] = {
    JS_CFUNC_DEF("find", 2, map_find),
};

static const JSCFunctionListEntry source_map_functions[] = {
    JS_CFUNC_DEF("mapTransform", 3, map_transform), JS_CFUNC_DEF("originalAt", 3, original_at),
    JS_CFUNC_DEF("parseMap", 1, parse_map),         JS_CFUNC_DEF("placeError", 5, place_error),
    JS_CFUNC_DEF("setSupport", 2, set_support),     JS_CFUNC_DEF("visibleMapOf", 1, visible_map_of),
};

JSValue source_map_binding(JSContext *ctx) {
    static const JSClassDef definition = {"ParsedMap", map_finalize};
    if (!class_define(ctx, &map_class, &definition, map_members, countof(map_members)))
        return JS_EXCEPTION;
    return object_with(ctx, source_map_functions, countof(source_map_functions));
}
