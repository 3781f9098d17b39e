'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../agent/errors');

module.exports = {
  startupSnapshot: { isBuildingSnapshot: () => false },
  ...missingFunctions('v8', [
    'DefaultDeserializer',
    'DefaultSerializer',
    'Deserializer',
    'GCProfiler',
    'Serializer',
    'cachedDataVersionTag',
    'deserialize',
    'getHeapCodeStatistics',
    'getHeapSnapshot',
    'getHeapSpaceStatistics',
    'getHeapStatistics',
    'queryObjects',
    'serialize',
    'setFlagsFromString',
    'stopCoverage',
    'takeCoverage',
    'writeHeapSnapshot',
  ]),
};
