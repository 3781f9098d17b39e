#include "platform/posix/clock.h"
