'use strict';

const { decode, encode } = require('../encoding/bytes_binding');
const curl = require('./curl_binding');

/** @param {import('./transport').HeaderList} headers */
function headerLines(headers) {
  // To libcurl, "name;" is an empty header, and "name:" keeps it from adding its own.
  const lines = headers.map(([name, value]) => (value ? `${name}: ${value}` : `${name};`));
  if (!headers.some(([name]) => name === 'content-type')) lines.push('content-type:');
  return new Uint8Array(encode([...lines, 'expect:', ''].join('\n'), 'latin1'));
}

/**
 * @param {Uint8Array} bytes
 * @returns {import('./transport').Head}
 */
function parseHead(bytes) {
  const [statusLine, ...lines] = decode(bytes, 'latin1').split(/\r?\n/);
  const [, status, ...reason] = statusLine.split(' ');
  /** @type {import('./transport').HeaderList} */
  const headers = [];
  for (const line of lines) {
    const colon = line.indexOf(':');
    if (colon > 0) headers.push([line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()]);
  }
  return { status: Number(status), statusText: reason.join(' '), headers };
}

/** @type {import('./transport').Transport} */
function send({ url, method, headers, body }, receiver) {
  const id = curl.begin(url.href, method, headerLines(headers), body, (...news) => {
    if (news[0] === 'head') receiver.head(parseHead(news[1]));
    else if (news[0] === 'data') receiver.data(news[1]);
    else if (news[1]) receiver.fail(new Error(`${news[1]}: ${url.host}`));
    else receiver.end();
  });
  return { setPaused: (paused) => curl.setPaused(id, paused), cancel: () => curl.cancel(id) };
}

module.exports = { send };
