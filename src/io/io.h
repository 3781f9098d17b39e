#include "platform/native/io.h"
