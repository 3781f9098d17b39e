/* The kinds of event that only a page has. */
#ifndef GYRE_BROWSER_DOM_UI_EVENTS_H
#define GYRE_BROWSER_DOM_UI_EVENTS_H

#include "web/events/event.h"

extern const EventClass focus_event_class, mouse_event_class, pointer_event_class,
    submit_event_class, toggle_event_class, page_transition_event_class, pop_state_event_class,
    hash_change_event_class, form_data_event_class, keyboard_event_class, input_event_class,
    text_event_class;
/* All of them, up to a NULL. */
extern const Interface *const ui_event_interfaces[];

/* document.createEvent() */
JSValue ui_event_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

#endif
