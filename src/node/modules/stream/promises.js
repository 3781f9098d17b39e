'use strict';

module.exports = require('.').promises;
