#ifndef GYRE_NODE_NET_STREAM_HANDLE_H
#define GYRE_NODE_NET_STREAM_HANDLE_H

#include "engine/engine.h"
#include "io/stream.h"

/* The stream of an open handle from stream_binding; NULL for anything else. */
Stream *stream_of_handle(JSValueConst object);

#endif
