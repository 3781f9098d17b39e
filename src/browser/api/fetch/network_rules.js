'use strict';
// How a page's requests to other origins use the network.

const { queueTask } = require('../../../agent/agent_binding');
const { Event, fire } = require('../../../web/events/events_binding');
const { cacheHeadersFor, referrerFor, withDefaults } = require('../../../web/http/usual_headers');
const { describeError } = require('../../../web/net/connection_binding');
const { ORIGIN } = require('../../loader/address_binding');

/** A page has no say in how a message is framed. */
const FRAMING =
  /^(connection|content-length|expect|keep-alive|te|trailer|transfer-encoding|upgrade)$/i;

/** @type {import('../../../web/fetch/transport').NetworkRules} */
module.exports = {
  headersFor: (request) =>
    withDefaults(
      request.headers.filter(([name]) => !FRAMING.test(name)),
      {
        ...cacheHeadersFor(request),
        accept: '*/*',
        referer: referrerFor(request),
        'accept-encoding': 'gzip, deflate, br',
      },
    ),
  headLimit: 256 * 1024,
  isLenient: true,
  idleTime: Infinity,
  retriedMethods: ['GET', 'HEAD'],
  defer: (callback) => callback(),
  verifiesCertificates: () => true,
  lookupError: (status, host) => new Error(`${describeError(status)}: ${host}`),
  systemError: (status, call, address) => new Error(`${describeError(status)}: ${address ?? call}`),

  webSocket: {
    readOptions: (protocols) => ({ protocols, headers: [['origin', ORIGIN]] }),
    deliver: (socket, update) =>
      queueTask(() => {
        const event = update();
        if (event) fire(socket, event);
      }),
    errorEvent: (error) => (error ? new Event('error') : undefined),
  },
};
