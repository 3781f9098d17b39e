'use strict';
// The page's folder, as a server of static files would give it. What it has no file for is left to
// the page's server, if there is one.

const { contentType, findResource } = require('../../loader/address_binding');
const folder = require('../../loader/folder_binding');
const { serverAddress } = require('./server_binding');

/** @param {string} url */
const isForServer = (url) => serverAddress !== undefined && findResource(url) === undefined;

/**
 * @param {string} url
 * @param {boolean} found
 * @returns {import('../../../web/fetch/transport').Head}
 */
function headOf(url, found) {
  if (!found) return { status: 404, statusText: 'Not Found', headers: [] };
  return { status: 200, statusText: 'OK', headers: [['content-type', contentType(url)]] };
}

/** @type {import('../../../web/fetch/transport').Transport} */
function send(request, receiver) {
  const { url, method } = request;
  if (isForServer(url.href)) return require('./server_transport').send(request, receiver);
  let isCancelled = false;
  folder.find(url.href, (found) => {
    receiver.head(headOf(url.href, found));
    if (isCancelled) return;
    folder.read(url.href, (contents) => {
      if (contents && method !== 'HEAD') receiver.data(contents);
      receiver.end();
    });
  });
  return { setPaused() {}, cancel: () => void (isCancelled = true) };
}

/**
 * For a synchronous XMLHttpRequest. `undefined` if it fails.
 * @param {import('../../../web/fetch/transport').Outgoing} request
 */
function sendNow(request) {
  const url = request.url.href;
  if (isForServer(url)) return require('../../loop/blocking_request').requestNow(request);
  const contents = folder.readNow(url);
  return { head: headOf(url, contents !== false), bytes: contents || new Uint8Array(), url };
}

module.exports = { send, sendNow };
