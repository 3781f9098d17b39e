'use strict';

const { missingFunctions } = require('../../agent/errors');

module.exports = missingFunctions('tls', [
  'SecureContext',
  'Server',
  'TLSSocket',
  'checkServerIdentity',
  'connect',
  'createSecureContext',
  'createServer',
  'getCACertificates',
  'getCiphers',
]);
