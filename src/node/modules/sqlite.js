'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../agent/errors');

module.exports = missingFunctions('sqlite', ['DatabaseSync', 'Session', 'StatementSync', 'backup']);
