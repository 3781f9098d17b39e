'use strict';

module.exports = require('../../web/console/console_binding').console;
