'use strict';

module.exports = require('../../../agent/inspect/types');
