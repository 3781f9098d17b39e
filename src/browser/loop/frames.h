/* The render step: animation callbacks, and then a render that draws nothing. It follows a 60 Hz
 * screen, and comes only while a callback wants it. */
#ifndef GYRE_BROWSER_LOOP_FRAMES_H
#define GYRE_BROWSER_LOOP_FRAMES_H

#include "browser/loop/state.h"
#include "web/interface.h"

extern const Members frame_members;

void frames_init(Browser *browser);
void frames_close(Browser *browser);

/* A frame that is due waits among the tasks. */
void frames_queue_if_due(Browser *browser, Time now);
/* Whether a frame goes before the first task of `queue`, which may be NULL. */
bool frames_go_next(Browser *browser, const TaskQueue *queue);
/* Does nothing unless a frame is wanted. */
void frames_render(Browser *browser);
/* Call it after a user's input. A frame that is wanted comes at once, and one that is asked for
 * within a refresh goes before the tasks that wait. */
void frames_answer_input(Browser *browser);

#endif
