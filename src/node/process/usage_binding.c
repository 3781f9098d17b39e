/* What the process and its thread have used. */
#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "platform/platform.h"

static JSValue get_figure(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int figure) {
    return JS_NewInt64(ctx, platform_of(loop_of(ctx))->figure((Figure)figure));
}

static JSValue heap_bytes(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, (int64_t)JS_GetMemoryUsed(JS_GetRuntime(ctx)));
}

static JSValue buffer_bytes(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, (int64_t)JS_GetBufferBytes(JS_GetRuntime(ctx)));
}

static JSValue heap_limit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewInt64(ctx, (int64_t)engine_of(ctx)->memory_limit);
}

static JSValue lower_heap_limit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint64_t limit;
    if (JS_ToIndex(ctx, &limit, argv[0]) < 0) return JS_EXCEPTION;
    Engine *engine = engine_of(ctx);
    bool is_lower = engine->memory_limit ? limit < engine->memory_limit : limit < SIZE_MAX / 2;
    if (is_lower) engine_limit_memory(engine, (size_t)limit);
    return JS_UNDEFINED;
}

static JSValue lower_stack_limit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint64_t limit;
    if (JS_ToIndex(ctx, &limit, argv[0]) < 0) return JS_EXCEPTION;
    if (limit > 0 && limit < JS_GetMaxStackSize(JS_GetRuntime(ctx)))
        engine_resize_stack(engine_of(ctx), (size_t)limit);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("lowerStackLimit", 1, lower_stack_limit),
    JS_CFUNC_DEF("heapBytes", 0, heap_bytes),
    JS_CFUNC_DEF("bufferBytes", 0, buffer_bytes),
    JS_CFUNC_DEF("heapLimit", 0, heap_limit),
    JS_CFUNC_DEF("lowerHeapLimit", 1, lower_heap_limit),
    JS_CFUNC_MAGIC_DEF("residentBytes", 0, get_figure, FIGURE_RESIDENT_BYTES),
    JS_CFUNC_MAGIC_DEF("availableMemory", 0, get_figure, FIGURE_AVAILABLE_BYTES),
    JS_CFUNC_MAGIC_DEF("constrainedMemory", 0, get_figure, FIGURE_CONSTRAINED_BYTES),
    JS_CFUNC_MAGIC_DEF("userTime", 0, get_figure, FIGURE_USER_TIME),
    JS_CFUNC_MAGIC_DEF("systemTime", 0, get_figure, FIGURE_SYSTEM_TIME),
    JS_CFUNC_MAGIC_DEF("threadUserTime", 0, get_figure, FIGURE_THREAD_USER_TIME),
    JS_CFUNC_MAGIC_DEF("threadSystemTime", 0, get_figure, FIGURE_THREAD_SYSTEM_TIME),
    JS_CFUNC_MAGIC_DEF("peakResidentKilobytes", 0, get_figure, FIGURE_PEAK_RESIDENT_KILOBYTES),
    JS_CFUNC_MAGIC_DEF("minorFaults", 0, get_figure, FIGURE_MINOR_FAULTS),
    JS_CFUNC_MAGIC_DEF("majorFaults", 0, get_figure, FIGURE_MAJOR_FAULTS),
    JS_CFUNC_MAGIC_DEF("blocksRead", 0, get_figure, FIGURE_BLOCKS_READ),
    JS_CFUNC_MAGIC_DEF("blocksWritten", 0, get_figure, FIGURE_BLOCKS_WRITTEN),
    JS_CFUNC_MAGIC_DEF("voluntarySwitches", 0, get_figure, FIGURE_VOLUNTARY_SWITCHES),
    JS_CFUNC_MAGIC_DEF("forcedSwitches", 0, get_figure, FIGURE_FORCED_SWITCHES),
};

JSValue usage_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
