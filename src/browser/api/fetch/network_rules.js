'use strict';
// How a page's requests to its server and to other origins use the network.

const { queueTask } = require('../../../agent/agent_binding');
const { Event, fire } = require('../../../web/events/events_binding');
const { cacheHeadersFor, referrerFor, withDefaults } = require('../../../web/http/usual_headers');
const { describeError } = require('../../../web/net/connection_binding');
const { ORIGIN, currentUrl } = require('../../loader/address_binding');
const { serverAddress } = require('./server_binding');

/** A page has no say in how a message is framed. */
const FRAMING =
  /^(connection|content-length|expect|keep-alive|te|trailer|transfer-encoding|upgrade)$/i;

/**
 * Its cookies, and where it comes from, are the browser's to tell the page's server.
 * @param {import('../../../web/fetch/transport').Outgoing} request
 */
function withOwnOriginHeaders(request) {
  const { url, method, headers, settings = {} } = request;
  const { cookieHeader } = require('../../loop/cookies');
  const referrer = settings.referrer ?? 'about:client';
  const added = {
    cookie: settings.credentials === 'omit' ? '' : cookieHeader(url.pathname),
    origin: /^(GET|HEAD)$/.test(method) && settings.mode !== 'websocket' ? '' : ORIGIN,
    'user-agent': require('../user_agent').navigator.userAgent,
  };
  return {
    ...request,
    headers: withDefaults(
      headers.filter(([name]) => !/^(cookie|origin|referer)$/i.test(name)),
      added,
    ),
    settings: { ...settings, referrer: referrer === 'about:client' ? currentUrl() : referrer },
  };
}

/** @param {import('../../../web/fetch/transport').Outgoing} request */
const withUsualHeaders = (request) =>
  withDefaults(
    request.headers.filter(([name]) => !FRAMING.test(name)),
    {
      ...cacheHeadersFor(request),
      accept: '*/*',
      referer: referrerFor(request),
      'accept-encoding': 'gzip, deflate, br',
    },
  );

/** @param {import('../../../web/fetch/transport').URL} url */
const ownServer = (url) => (url.origin === ORIGIN ? serverAddress : undefined);

/** @type {import('../../../web/fetch/transport').NetworkRules} */
module.exports = {
  headersFor: (request) =>
    withUsualHeaders(ownServer(request.url) ? withOwnOriginHeaders(request) : request),
  ownServer,
  headLimit: 256 * 1024,
  isLenient: true,
  idleTime: Infinity,
  // Chromium sends any request again, so a page never sees a server close an idle connection.
  retriedMethods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'],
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
