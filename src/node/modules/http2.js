'use strict';

const { missingFunctions } = require('../../agent/errors');

module.exports = {
  ...missingFunctions('http2', [
    'Http2ServerRequest',
    'Http2ServerResponse',
    'connect',
    'createSecureServer',
    'createServer',
    'getDefaultSettings',
    'getPackedSettings',
    'getUnpackedSettings',
    'performServerHandshake',
  ]),
  // Packages read these as they load.
  constants: {
    HTTP2_HEADER_AUTHORITY: ':authority',
    HTTP2_HEADER_METHOD: ':method',
    HTTP2_HEADER_PATH: ':path',
    HTTP2_HEADER_SCHEME: ':scheme',
    HTTP2_HEADER_STATUS: ':status',
  },
};
