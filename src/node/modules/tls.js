'use strict';

const { missingFunctions } = require('../../web/errors');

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
