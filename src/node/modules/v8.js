'use strict';
// V8's way of serializing values. What looks into V8 itself is not supported.

const { missingApi, missingFunctions } = require('../../agent/errors');
const { withLazy } = require('../util/lazy');
const serializers = require('../v8/serializers');

/** @param {unknown} value */
function serialize(value) {
  const serializer = new serializers.DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {ArrayBufferView} buffer */
function deserialize(buffer) {
  const deserializer = new serializers.DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

/** Node's calls for coverage do nothing unless this variable has asked for it. */
function refuseCoverage() {
  if (require('./process').env.NODE_V8_COVERAGE) throw missingApi('NODE_V8_COVERAGE');
}

module.exports = {
  ...serializers,
  deserialize,
  getHeapStatistics: () => require('../v8/heap').getHeapStatistics(),
  getHeapSpaceStatistics: () => require('../v8/heap').getHeapSpaceStatistics(),
  serialize,
  setFlagsFromString: (/** @type {string} */ text) =>
    require('../v8/flags').setFlagsFromString(text),
  startupSnapshot: {
    isBuildingSnapshot: () => false,
    ...missingFunctions('v8.startupSnapshot', [
      'addDeserializeCallback',
      'addSerializeCallback',
      'setDeserializeMainFunction',
    ]),
  },
  stopCoverage: refuseCoverage,
  takeCoverage: refuseCoverage,
  ...missingFunctions('v8', [
    'GCProfiler',
    'cachedDataVersionTag',
    'getCppHeapStatistics',
    'getHeapCodeStatistics',
    'getHeapSnapshot',
    'isStringOneByteRepresentation',
    'queryObjects',
    'setHeapProfileNearHeapLimit',
    'setHeapSnapshotNearHeapLimit',
    'startCpuProfile',
    'startHeapProfile',
    'writeHeapSnapshot',
  ]),
};

withLazy(module.exports, { promiseHooks: () => require('../v8/promise_hooks') });
