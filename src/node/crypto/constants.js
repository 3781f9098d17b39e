'use strict';
// `crypto.constants`, with OpenSSL's values.

const { opensslVersion } = require('../../web/crypto/digest_binding');

const [major, minor, patch] = opensslVersion.split('.').map((part) => parseInt(part));

module.exports = {
  OPENSSL_VERSION_NUMBER: (major << 28) | (minor << 20) | (patch << 4),
  RSA_PKCS1_PADDING: 1,
  RSA_NO_PADDING: 3,
  RSA_PKCS1_OAEP_PADDING: 4,
  RSA_X931_PADDING: 5,
  RSA_PKCS1_PSS_PADDING: 6,
  RSA_PSS_SALTLEN_DIGEST: -1,
  RSA_PSS_SALTLEN_MAX_SIGN: -2,
  RSA_PSS_SALTLEN_AUTO: -2,
};
