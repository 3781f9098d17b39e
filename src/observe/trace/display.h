/* A program's names and words, made fit for a terminal. */
#ifndef GYRE_OBSERVE_TRACE_DISPLAY_H
#define GYRE_OBSERVE_TRACE_DISPLAY_H

#include "base/bytes.h"

/* Appends text with its control characters spelt out, so that it cannot steer the terminal. */
void display_text(Bytes *out, const char *text, size_t size);
/* The characters in UTF-8 text, which is its width in most scripts. */
size_t display_width(const char *text);
/* The current folder, to be given to free(). NULL, and errno says why, if it is not known. */
char *display_folder(void);
/* Appends FILE:LINE, with the short name that base/place.h gives. */
void display_position(Bytes *out, const char *file, int line, const char *folder);

#endif
