'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../web/errors');

module.exports = missingFunctions('trace_events', ['createTracing', 'getEnabledCategories']);
