'use strict';

const { lookup } = require('../net/lookup');
const { ADDRCONFIG, ALL, V4MAPPED } = require('../../web/net/lookup_binding');
const promises = require('./dns/promises');

module.exports = { ...promises, lookup, promises, ADDRCONFIG, ALL, V4MAPPED };
