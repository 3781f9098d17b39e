'use strict';
// Node 24 has this module, and Node 26 does not.

module.exports = require('./stream').Readable;
