#include "observe/trace/write/writer.h"

#include <errno.h>
#include <stdlib.h>

#include "observe/trace/display.h"
#include "platform/posix/output.h"

enum {
    BUFFER_SIZE = 64 << 10
};

static void fail(Writer *writer, int error) {
    if (!writer->error) writer->error = error;
}

static void flush(Writer *writer) {
    Bytes *text = &writer->output.text;
    if (text->failed) fail(writer, ENOMEM);
    if (!writer->error)
        fail(writer, -output_write(writer->file.descriptor, text->data, text->size));
    bytes_truncate(text, 0);
}

bool writer_add(Writer *writer, const Event *event) {
    TraceOutput *output = &writer->output;
    writer->format->add(output, event);
    output->event_count++;
    /* Someone may be reading along, and the program may now wait for a long time. */
    bool is_pause = event->type == EVENT_PHASE || event->type == EVENT_WARNING;
    if (output->text.size >= BUFFER_SIZE || output->text.failed || (is_pause && !writer->file.path))
        flush(writer);
    return !writer->error;
}

static int release(Writer *writer) {
    free(writer->output.folder);
    bytes_free(&writer->output.text);
    table_free_with_values(&writer->output.threads);
    table_free(&writer->output.task_numbers);
    return draft_close(&writer->file, writer->error);
}

int writer_open(Writer *writer, const char *path, const Format *format, const TraceOutput *output) {
    *writer = (Writer){.format = format, .output = *output};
    writer->output.folder = display_folder();
    writer->error = draft_open(&writer->file, path);
    format->begin(&writer->output);
    flush(writer);
    return writer->error ? release(writer) : 0;
}

int writer_close(Writer *writer, Ending ending, int exit_code) {
    writer->format->end(&writer->output, ending, exit_code);
    flush(writer);
    return release(writer);
}
