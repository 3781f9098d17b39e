'use strict';
// fetch() over Node's own http client.

const { beginWait, endWait } = require('./fetch_wait_binding');
const http = require('../modules/http');

/** @type {Record<string, string>} */
const USUAL_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

/** Its own, so that what a program does to the global agent leaves fetch() alone. */
const agent = new http.Agent({ keepAlive: true, timeout: 4000 });

/** @param {string[]} raw names and values, in turn */
function pairUp(raw) {
  /** @type {import('../../web/fetch/transport').HeaderList} */
  const headers = [];
  for (let i = 0; i < raw.length; i += 2) headers.push([raw[i].toLowerCase(), raw[i + 1]]);
  return headers;
}

/**
 * @param {any} response
 * @param {string} method
 * @returns {import('node:stream').Readable}
 */
function decompressed(response, method) {
  const hasBody = method !== 'HEAD' && ![204, 304].includes(response.statusCode);
  const isPacked = /^(x-gzip|gzip|deflate)$/i.test(response.headers['content-encoding'] ?? '');
  return hasBody && isPacked ? response.pipe(require('../modules/zlib').createUnzip()) : response;
}

/** @type {import('../../web/fetch/transport').Transport} */
function send({ url, method, headers, body }, receiver) {
  const options = { method, agent, headers: { ...USUAL_HEADERS, ...Object.fromEntries(headers) } };
  /** @type {import('node:stream').Readable | undefined} */
  let content;
  const request = http.request(url.href, options, (/** @type {any} */ response) => {
    const { statusCode: status, statusMessage: statusText, rawHeaders } = response;
    response.on('error', receiver.fail);
    content = decompressed(response, method);
    content.on('data', receiver.data).on('end', receiver.end).on('error', receiver.fail);
    receiver.head({ status, statusText, headers: pairUp(rawHeaders) });
  });
  const wait = beginWait(url.href);
  for (const name of ['response', 'error', 'close'])
    request.prependListener(name, () => endWait(wait));
  request.on('error', receiver.fail).end(body ?? undefined);
  return {
    setPaused: (paused) => void (paused ? content?.pause() : content?.resume()),
    cancel: () => void request.destroy(),
  };
}

module.exports = { send };
