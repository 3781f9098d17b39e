/* Between the engine's strings and C's. */
#ifndef GYRE_BROWSER_DOM_TEXT_H
#define GYRE_BROWSER_DOM_TEXT_H

#include "engine/core/engine.h"

#define HTML_SPACES " \t\n\f\r"

/* Append UTF-8. A failure is left in `bytes->failed`. */
void bytes_append_string(JSContext *ctx, Bytes *bytes, JSValueConst string);
void bytes_append_atom(JSContext *ctx, Bytes *bytes, JSAtom atom);
/* Frees the bytes. */
JSValue bytes_to_string(JSContext *ctx, Bytes *bytes);

/* ASCII letters only, as in HTML. */
void bytes_to_lower_case(Bytes *bytes);
void bytes_to_upper_case(Bytes *bytes);
/* Whether a list that is separated by spaces has this word. */
bool words_include(const char *words, const char *word);
/* Whether all of `string` matches a regular expression, as a `pattern` attribute asks. Anything
 * matches one that is not valid. No script runs. */
bool string_matches(JSContext *ctx, JSValueConst string, const char *pattern);

#endif
