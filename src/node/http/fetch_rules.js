'use strict';
// How Node's fetch() and WebSocket use the network.

const { isVirtual } = require('../../agent/agent_binding');
const { ErrorEvent, fire } = require('../../web/events/events_binding');
const { headerValue } = require('../../web/fetch/support');
const { failure } = require('../../web/http/errors');
const { cacheHeadersFor, referrerFor, withDefaults } = require('../../web/http/usual_headers');
const process = require('../modules/process');
const { MAX_HEADER_SIZE } = require('./parsing_options');

/** @param {import('../../web/fetch/transport').HeaderList} headers */
function refuseUnsupported(headers) {
  for (const name of ['transfer-encoding', 'keep-alive', 'upgrade', 'connection']) {
    const value = headerValue(headers, name);
    if (value === undefined || (name === 'connection' && /^(close|keep-alive)$/i.test(value)))
      continue;
    throw failure('InvalidArgumentError', 'UND_ERR_INVALID_ARG', `invalid ${name} header`);
  }
  if (headerValue(headers, 'expect') !== undefined)
    throw failure('NotSupportedError', 'UND_ERR_NOT_SUPPORTED', 'expect header not supported');
}

/** @type {import('../../web/fetch/transport').NetworkRules} */
module.exports = {
  headersFor(request) {
    const { url, headers, settings } = request;
    refuseUnsupported(headers);
    const encodings = url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate';
    return withDefaults(headers, {
      accept: '*/*',
      'accept-language': '*',
      referer: referrerFor(request),
      'sec-fetch-mode': settings?.mode,
      'user-agent': 'node',
      ...cacheHeadersFor(request),
      'accept-encoding': headerValue(headers, 'range') === undefined ? encodings : 'identity',
    });
  },
  headLimit: MAX_HEADER_SIZE,
  isLenient: false,
  idleTime: 4000,
  // In virtual time their timer would be one more for the explorer to decide about, and a schedule
  // token counts those decisions.
  timeLimits: isVirtual ? undefined : { connect: 10_000, head: 300_000, body: 300_000 },
  retriedMethods: [],
  defer: (callback) => process.nextTick(callback),
  verifiesCertificates: () => require('../tls/verification').verifiesByDefault(),
  lookupError: (status, host) => require('../net/lookup').lookupError(status, host),
  systemError(status, call, address, port) {
    const { errnoException, hostPortException } = require('../system_error');
    return address ? hostPortException(status, call, address, port) : errnoException(status, call);
  },

  webSocket: {
    readOptions(options) {
      if (Object(options) !== options || Symbol.iterator in options)
        return { protocols: options, headers: [] };
      if (options.dispatcher)
        throw require('../../agent/errors').missingApi("WebSocket's dispatcher option");
      const { Headers, listOfHeaders } = require('../../web/fetch/headers');
      return { protocols: options.protocols, headers: listOfHeaders(new Headers(options.headers)) };
    },
    deliver(socket, update) {
      const event = update();
      if (event) fire(socket, event);
    },
    errorEvent: (cause) => new ErrorEvent('error', { error: new TypeError('', { cause }) }),
  },
};
