#include "observe/doctor/findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "engine/bind/values.h"
#include "engine/core/stack.h"

void findings_init(Findings *findings) {
    *findings = (Findings){0};
    list_init(&findings->list);
}

void findings_free(Findings *findings) {
    table_free_with_values(&findings->sites);
    table_free_with_values(&findings->by_key);
}

/* Takes `made`, which may be NULL, and gives it back if it is now in the table. */
static void *keep(Findings *findings, Table *table, uint64_t key, void *made) {
    if (made && table_put(table, key, made)) return made;
    free(made);
    findings->failed = true;
    return NULL;
}

static const Site *site_of(Findings *findings, const StackFrame *frame) {
    size_t size = (size_t)frame->file_size;
    uint64_t key = hash_bytes(frame->file, size) + (uint64_t)frame->line;
    Site *site = table_get(&findings->sites, key);
    if (site) return site;
    site = keep(findings, &findings->sites, key, calloc(1, sizeof *site + size + 1));
    if (!site) return NULL;
    site->line = frame->line;
    memcpy(site->file, frame->file, size);
    return site;
}

void findings_note_program(Findings *findings, const SourceText *source) {
    if (findings->program) return;
    StackFrame start = {.file = source->name,
                        .file_size = (int)strlen(source->name),
                        .line = source->line_offset + 1};
    findings->program = site_of(findings, &start);
}

static bool file_contains(const StackFrame *frame, const char *part) {
    return frame->file_size && memmem(frame->file, (size_t)frame->file_size, part, strlen(part));
}

Sighting findings_look(Findings *findings, JSContext *ctx) {
    Sighting sighting = {0};
    if (JS_HasException(ctx)) return sighting;
    const char *backtrace = stack_capture(ctx);
    if (!backtrace) {
        discard_exception(ctx);
        return sighting;
    }
    StackFrame frame, blamed = {0};
    bool passed_loader = false;
    for (const char *rest = backtrace; stack_next_frame(&rest, &frame);) {
        if (file_contains(&frame, "gyre:node/loader/"))
            passed_loader = sighting.is_top_level = true;
        if (!frame_is_users(&frame)) continue;
        sighting.is_loading = passed_loader;
        sighting.is_top_level = false;
        bool is_own = !frame_is_in_package(&frame);
        if (!blamed.file_size || (is_own && frame_is_in_package(&blamed))) blamed = frame;
    }
    if (blamed.file_size) sighting.site = site_of(findings, &blamed);
    JS_FreeCString(ctx, backtrace);
    return sighting;
}

static uint64_t key_of(const Finding *finding) {
    return hash_bytes(finding->label, strlen(finding->label)) + (uintptr_t)finding->site +
           finding->kind;
}

void findings_add(Findings *findings, Finding *finding) {
    if (!finding->site) finding->site = findings->program;
    Finding *known = table_get(&findings->by_key, key_of(finding));
    if (!known) {
        known = keep(findings, &findings->by_key, key_of(finding), malloc(sizeof *known));
        if (!known) return;
        *known = *finding;
        list_append(&findings->list, &known->link);
        return;
    }
    known->count += finding->count;
    known->endless |= finding->endless;
    if (finding->longest <= known->longest) return;
    known->longest = finding->longest;
    known->steps = finding->steps;
}

void findings_remove_kind(Findings *findings, FindingKind kind) {
    list_for_each (link, &findings->list) {
        Finding *finding = container_of(link, Finding, link);
        if (finding->kind != kind) continue;
        list_remove(link);
        free(table_remove(&findings->by_key, key_of(finding)));
    }
}
