#include "observe/doctor/findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

void findings_init(Findings *findings) {
    *findings = (Findings){0};
    list_init(&findings->list);
}

void findings_free(Findings *findings) {
    file_names_free(&findings->files);
    table_free_with_values(&findings->by_key);
}

void *findings_keep(Findings *findings, Table *table, uint64_t key, void *made) {
    if (made && table_put(table, key, made)) return made;
    free(made);
    findings->failed = true;
    return NULL;
}

static uint64_t key_of(const Finding *finding) {
    uint64_t line_and_kind = (uint64_t)finding->position.line << 3 | finding->kind;
    return hash_bytes(finding->label, strlen(finding->label)) +
           (uintptr_t)finding->position.file * UINT32_MAX + line_and_kind;
}

static bool is_cause(const Finding *finding) {
    return finding->kind == FINDING_ERROR || finding->kind == FINDING_NEVER_SETTLES;
}

static Link *place_for(Findings *findings, const Finding *finding) {
    if (!is_cause(finding)) return &findings->list;
    list_for_each (link, &findings->list) {
        if (!is_cause(container_of(link, Finding, link))) return link;
    }
    return &findings->list;
}

void findings_add(Findings *findings, Finding *finding) {
    finding->position = position_or(finding->position, findings->program);
    Finding *known = table_get(&findings->by_key, key_of(finding));
    if (!known) {
        known = findings_keep(findings, &findings->by_key, key_of(finding), malloc(sizeof *known));
        if (!known) return;
        *known = *finding;
        list_insert_before(place_for(findings, known), &known->link);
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
