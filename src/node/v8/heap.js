'use strict';
// The engine's heap, in V8's terms. It has no compiled code and no handles, keeps buffers within
// the heap, and takes memory from the system only as it needs it.

const { availableMemory, bufferBytes, heapBytes, heapLimit } = require('../process/usage_binding');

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
    external_memory: bufferBytes(),
  };
}

/** The engine has no generations, so all that it holds is in the old space. */
function getHeapSpaceStatistics() {
  return Object.entries({ new_space: 0, old_space: heapBytes(), code_space: 0 }).map(
    ([name, size]) => ({
      space_name: name,
      space_size: size,
      space_used_size: size,
      space_available_size: 0,
      physical_space_size: size,
    }),
  );
}

module.exports = { getHeapSpaceStatistics, getHeapStatistics };
