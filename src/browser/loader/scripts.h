/* A page's <script> elements: when each is fetched, and when it runs. */
#ifndef GYRE_BROWSER_LOADER_SCRIPTS_H
#define GYRE_BROWSER_LOADER_SCRIPTS_H

#include "browser/loader/page.h"
#include "engine/modules/source.h"

/* The parser has reached its end tag. Its text begins on `line`, from 0. */
void script_parsed(Browser *browser, DomNode *element, int line);
/* It has been inserted, or given text or a `src`. False with an exception pending. */
bool script_changed(JSContext *ctx, DomNode *element);
/* For a program that is a script: its text is at hand. False with an exception pending. */
bool script_start_main(Browser *browser, DomNode *element, const SourceText *source);

/* Whether the first script of one of the page's lists is still on its way. */
bool scripts_are_awaited(const Link *list);
/* Runs the scripts at the head of such a list that have arrived. True if none is left. */
bool scripts_run_arrived(Browser *browser, Link *list);

void scripts_close(JSContext *ctx, Page *page);

#endif
