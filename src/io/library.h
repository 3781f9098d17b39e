#include "platform/posix/library.h"
