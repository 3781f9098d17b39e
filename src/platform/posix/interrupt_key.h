/* Catches SIGINT for a while, for code that cannot wait for the loop to hear of it. Whoever else
 * handles the signal does not see it meanwhile. */
#ifndef GYRE_PLATFORM_POSIX_INTERRUPT_KEY_H
#define GYRE_PLATFORM_POSIX_INTERRUPT_KEY_H

#include <stdbool.h>

/* These two come in pairs, which may nest, on any thread. */
void interrupt_key_catch(void);
void interrupt_key_release(void);
/* Whether the signal has come. Only one caller is told of each. */
bool interrupt_key_take(void);

#endif
