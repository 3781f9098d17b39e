'use strict';
// Why a request has failed, in the terms of Node's fetch().

/** @type {(name: string, code: string | undefined, message: string) => Error} */
function failure(name, code, message) {
  return Object.assign(new Error(message), { name, code });
}

module.exports = {
  failure,
  /** @param {string} message */
  socketError: (message) => failure('SocketError', 'UND_ERR_SOCKET', message),
  wrongRequestLength: () =>
    failure(
      'RequestContentLengthMismatchError',
      'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
      'Request body length does not match content-length header',
    ),
  wrongResponseLength: () =>
    failure(
      'ResponseContentLengthMismatchError',
      'UND_ERR_RES_CONTENT_LENGTH_MISMATCH',
      'Response body length does not match content-length header',
    ),
  /** @param {import('./parser_binding').Parser} parser */
  malformedResponse: ({ errorCode, errorReason }) =>
    errorCode === 'HPE_HEADER_OVERFLOW'
      ? failure('HeadersOverflowError', 'UND_ERR_HEADERS_OVERFLOW', 'Headers Overflow Error')
      : failure(
          'HTTPParserError',
          undefined,
          `Response does not match the HTTP/1.1 protocol (${errorReason})`,
        ),
};
