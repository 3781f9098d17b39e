'use strict';
// URLs whose contents are at hand: `data:` and `blob:`.

const { webHost } = require('../../agent/agent_binding');
const { encode } = require('../encoding/bytes_binding');

/** @type {Map<string, import('./blob').Blob>} */
const blobs = new Map();

/** @param {unknown} blob */
function createObjectURL(blob) {
  if (!(blob instanceof require('./blob').Blob)) {
    throw require('../../agent/errors').invalidArgType('obj', 'Blob', blob);
  }
  const id = require('../crypto/web_crypto').crypto.randomUUID();
  const url = webHost.blobUrlPrefix() + id;
  blobs.set(url, blob);
  return url;
}

/** @param {unknown} url */
function revokeObjectURL(url) {
  blobs.delete(`${url}`);
}

/** @param {unknown} url */
function resolveObjectURL(url) {
  return blobs.get(`${url}`);
}

/** @param {string} url */
function isInline(url) {
  return url.startsWith('data:') || url.startsWith('blob:');
}

/**
 * `undefined` if the URL is malformed, or has been revoked.
 * @param {string} url
 */
function contentsOf(url) {
  const [address] = url.split('#');
  const blob = blobs.get(address);
  if (blob) return { type: blob.type, bytes: require('./blob').bytesOfBlob(blob) };

  const [, type, base64, escaped] = /^data:([^,]*?)(; *base64)?,(.*)$/is.exec(address) ?? [];
  if (escaped === undefined) return undefined;
  const text = escaped.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const bytes = new Uint8Array(encode(text, base64 ? 'base64' : 'latin1'));
  return { type: type || 'text/plain;charset=US-ASCII', bytes };
}

/** @type {import('./transport').Transport} */
function send({ url }, receiver) {
  const contents = contentsOf(url.href);
  webHost.queueInlineResponse(() => {
    if (!contents) return receiver.fail(new Error(`${url.protocol} URL is invalid`));
    receiver.head({ status: 200, statusText: 'OK', headers: [['content-type', contents.type]] });
    receiver.data(contents.bytes.slice());
    receiver.end();
  });
  return { setPaused() {}, cancel() {} };
}

module.exports = { createObjectURL, revokeObjectURL, resolveObjectURL, isInline, contentsOf, send };
