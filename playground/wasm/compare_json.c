/* Stands in for cli/compare_table.c, since the page draws the table itself. The output is a line of
 * JSON for the columns, and then a line for each paragraph. */
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "cli/compare.h"

static void append_column(Bytes *json, const Transcript *transcript, size_t difference,
                          const char *ending) {
    bytes_printf(json,
                 "{\"host\":\"%s\",\"difference\":%d,\"ending\":", transcript_host_name(transcript),
                 difference == NO_DIFFERENCE ? -1 : (int)difference);
    bytes_append_json(json, ending, strlen(ending));
    bytes_append_text(json, ",\"lines\":[");
    for (size_t index = 0; index < transcript->line_count; index++) {
        const char *line = transcript_line(transcript, index);
        if (index) bytes_append_text(json, ",");
        bytes_append_json(json, line, strlen(line));
    }
    bytes_append_text(json, "]}");
}

void table_print(Transcript *const *transcripts, const size_t *differences,
                 const char *const *endings) {
    Bytes json = {0};
    for (int host = 0; host < HOST_COUNT; host++) {
        bytes_append_text(&json, host ? "," : "[");
        append_column(&json, transcripts[host], differences[host], endings[host]);
    }
    if (json.failed) exit_failing("out of memory");
    printf("%s]\n", bytes_text(&json));
    bytes_free(&json);
}

void paragraph_print(const char *text) {
    puts(text);
}
