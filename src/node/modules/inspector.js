'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../agent/errors');

module.exports = {
  url: () => undefined,
  ...missingFunctions('inspector', ['Session', 'close', 'open', 'waitForDebugger']),
};
