'use strict';
// The engine's heap, in V8's terms. It has no compiled code and no handles, keeps buffers within
// the heap, and takes memory from the system only as it needs it.

const { availableMemory, heapBytes, heapLimit } = require('../process/usage_binding');

function getHeapStatistics() {
  const used = heapBytes();
  const limit = heapLimit() || used + availableMemory();
  return {
    total_heap_size: used,
    total_heap_size_executable: 0,
    total_physical_size: used,
    total_available_size: Math.max(limit - used, 0),
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: used,
    does_zap_garbage: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: 0,
  };
}

module.exports = { getHeapStatistics };
