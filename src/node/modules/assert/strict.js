'use strict';

module.exports = require('.').strict;
