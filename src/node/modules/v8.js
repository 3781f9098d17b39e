'use strict';
// There is no V8. This has the little that test runners call, and loads for everyone else.

const { invalidArgType, missingFunctions } = require('../../web/errors');
const binding = require('../v8/serialize_binding');
const { Buffer } = require('./buffer');

/** @param {unknown} value */
function serialize(value) {
  return Buffer.from(binding.serialize(value, Buffer.prototype).buffer);
}

/** @param {unknown} bytes */
function deserialize(bytes) {
  if (!ArrayBuffer.isView(bytes)) throw invalidArgType('buffer', ['TypedArray', 'DataView'], bytes);
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return binding.deserialize(view, Buffer.prototype);
}

/** As in Node when no coverage is being collected. */
function flushNoCoverage() {}

module.exports = {
  serialize,
  deserialize,
  stopCoverage: flushNoCoverage,
  takeCoverage: flushNoCoverage,
  startupSnapshot: { isBuildingSnapshot: () => false },
  ...missingFunctions('v8', [
    'DefaultDeserializer',
    'DefaultSerializer',
    'Deserializer',
    'GCProfiler',
    'Serializer',
    'cachedDataVersionTag',
    'getHeapCodeStatistics',
    'getHeapSnapshot',
    'getHeapSpaceStatistics',
    'getHeapStatistics',
    'queryObjects',
    'setFlagsFromString',
    'writeHeapSnapshot',
  ]),
};
