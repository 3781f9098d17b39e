'use strict';

module.exports = require('../../../web/types');
