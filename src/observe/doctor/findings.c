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
    size_t size = strlen(frame->file);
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
    StackFrame start = {.file = source->name, .line = source->line_offset + 1};
    findings->program = site_of(findings, &start);
}

typedef struct Look {
    Findings *findings;
    Sighting sighting;
    bool passed_loader, blames_package;
} Look;

static bool look_at_frame(const StackFrame *frame, void *data) {
    Look *look = data;
    if (strstr(frame->file, "gyre:node/loader/"))
        look->passed_loader = look->sighting.is_top_level = true;
    if (!frame_is_users(frame)) return true;
    look->sighting.is_loading = look->passed_loader;
    look->sighting.is_top_level = false;
    bool is_own = !frame_is_in_package(frame);
    if (!look->sighting.site || (is_own && look->blames_package)) {
        look->sighting.site = site_of(look->findings, frame);
        look->blames_package = !is_own;
    }
    return true;
}

Sighting findings_look(Findings *findings, JSContext *ctx) {
    Look look = {findings};
    stack_walk(ctx, look_at_frame, &look);
    return look.sighting;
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
