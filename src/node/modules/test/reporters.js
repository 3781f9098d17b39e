'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../../agent/errors');

module.exports = missingFunctions('reporters', ['dot', 'junit', 'lcov', 'spec', 'tap']);
