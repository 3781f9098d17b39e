/* Sets the transcripts side by side, within the terminal's width. */
#include "cli/compare.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "platform/process/command.h"

enum {
    DEFAULT_WIDTH = 100,
    MIN_WIDTH = 40,
    MAX_WIDTH = 1000,
    MARGINS = 3 * HOST_COUNT, /* a bar, a mark and a space before each column */
    MAX_ROW_HEIGHT = 8,
    MAX_UNFOLDED = 60, /* a longer table shows only its ends and its marks, */
    CONTEXT = 8        /* with this many rows around each */
};

typedef struct Table {
    Transcript *const *transcripts;
    const size_t *differences;
    size_t row_count;
    int number_width, column_width;
    bool colour;
} Table;

/* One character of UTF-8. */
typedef struct Glyph {
    size_t size;
    int width;
    bool printable;
} Glyph;

static int terminal_width(void) {
    const char *columns = getenv("COLUMNS");
    long width = columns ? strtol(columns, NULL, 10) : 0;
    if (width <= 0) width = terminal_columns(stdout);
    if (width <= 0) return DEFAULT_WIDTH;
    if (width < MIN_WIDTH) return MIN_WIDTH;
    return width < MAX_WIDTH ? (int)width : MAX_WIDTH;
}

static Glyph glyph_at(const char *text) {
    wchar_t character;
    size_t size = mbrtowc(&character, text, MB_CUR_MAX, &(mbstate_t){0});
    if (size > MB_CUR_MAX) return (Glyph){.size = 1, .width = 1};
    int width = wcwidth(character);
    return (Glyph){.size = size, .width = width < 0 ? 1 : width, .printable = width >= 0};
}

/* Where a row of at most `width` cells ends: at a space, if there is one. */
static const char *find_break(const char *text, int width) {
    const char *start = text, *space = text;
    while (*text) {
        Glyph glyph = glyph_at(text);
        width -= glyph.width;
        if (width < 0) return space > start && *text != ' ' ? space : text;
        if (*text == ' ') space = text;
        text += glyph.size;
    }
    return text;
}

/* Prints one row's worth of `*text`, and moves it on. Returns the cells used. Control characters
 * are replaced, so that a program's output cannot move the cursor. */
static int print_part(const char **text, int width) {
    int used = 0;
    for (const char *end = find_break(*text, width); *text < end;) {
        Glyph glyph = glyph_at(*text);
        if (glyph.printable)
            fwrite(*text, 1, glyph.size, stdout);
        else
            fputs(**text == '\t' ? " " : "�", stdout);
        used += glyph.width;
        *text += glyph.size;
    }
    if (**text == ' ') ++*text;
    return used;
}

static bool is_marked(const Table *table, int host, size_t row) {
    if (row == NO_DIFFERENCE) return false;
    if (host != GYRE_HOST_NODE) return table->differences[host] == row;
    return table->differences[GYRE_HOST_NODE10] == row ||
           table->differences[GYRE_HOST_BROWSER] == row;
}

/* `row` is NO_DIFFERENCE for a row without a number. */
static void print_row(const Table *table, size_t row, const char *const *texts) {
    const char *cells[HOST_COUNT];
    memcpy(cells, texts, sizeof cells);
    bool has_more = true;
    for (int height = 0; has_more; height++) {
        /* With no digits asked for, zero prints as blanks. */
        printf("%*.0zu", table->number_width, height == 0 ? row + 1 : 0);
        has_more = false;
        for (int host = 0; host < HOST_COUNT; host++) {
            bool marked = is_marked(table, host, row), coloured = marked && table->colour;
            if (height == MAX_ROW_HEIGHT && *cells[host]) cells[host] = "…";
            printf(" │%s%c", coloured ? "\033[1;33m" : "", marked && height == 0 ? '>' : ' ');
            int used = print_part(&cells[host], table->column_width);
            int padding = host == HOST_COUNT - 1 ? 0 : table->column_width - used;
            printf("%s%*s", coloured ? "\033[0m" : "", padding, "");
            has_more |= *cells[host] != '\0';
        }
        putchar('\n');
    }
}

static void print_rule(const Table *table) {
    for (int cell = 0; cell < table->number_width; cell++)
        fputs("─", stdout);
    for (int host = 0; host < HOST_COUNT; host++) {
        fputs("─┼─", stdout);
        for (int cell = 0; cell < table->column_width; cell++)
            fputs("─", stdout);
    }
    putchar('\n');
}

static bool is_shown(const Table *table, size_t row) {
    if (table->row_count <= MAX_UNFOLDED) return true;
    for (int host = 0; host < HOST_COUNT; host++) {
        size_t mark = table->differences[host];
        if (mark != NO_DIFFERENCE && row + CONTEXT >= mark && row <= mark + CONTEXT) return true;
    }
    return row < CONTEXT || row + CONTEXT >= table->row_count;
}

static void print_lines(const Table *table) {
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cells[HOST_COUNT];
        for (int host = 0; host < HOST_COUNT; host++) {
            const char *line = transcript_line(table->transcripts[host], row);
            cells[host] = line ? line : "";
        }
        if (is_shown(table, row))
            print_row(table, row, cells);
        else if (is_shown(table, row - 1))
            print_row(table, NO_DIFFERENCE, (const char *[]){"⋮", "⋮", "⋮"});
    }
}

void table_print(Transcript *const *transcripts, const size_t *differences,
                 const char *const *endings) {
    /* Scripts print UTF-8 whatever the user's locale is. */
    setlocale(LC_CTYPE, "C.UTF-8");
    Table table = {transcripts, differences, .colour = terminal_wants_colour()};
    const char *names[HOST_COUNT];
    for (int host = 0; host < HOST_COUNT; host++) {
        names[host] = transcript_host_name(transcripts[host]);
        if (transcripts[host]->line_count > table.row_count)
            table.row_count = transcripts[host]->line_count;
    }
    table.number_width = snprintf(NULL, 0, " %zu", table.row_count);
    table.column_width = (terminal_width() - table.number_width - MARGINS) / HOST_COUNT;

    print_row(&table, NO_DIFFERENCE, names);
    print_rule(&table);
    print_lines(&table);
    if (table.row_count > 0) print_rule(&table);
    print_row(&table, NO_DIFFERENCE, endings);
}

void paragraph_print(const char *text) {
    int width = terminal_width();
    putchar('\n');
    while (*text) {
        print_part(&text, width);
        putchar('\n');
    }
}
