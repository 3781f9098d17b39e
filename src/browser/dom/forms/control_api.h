/* The members of controls that show their state. */
#ifndef GYRE_BROWSER_DOM_FORMS_CONTROL_API_H
#define GYRE_BROWSER_DOM_FORMS_CONTROL_API_H

#include "web/interface.h"

extern const Members input_members, text_area_members, select_members, option_members;

#endif
