'use strict';
// net.SocketAddress

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateObject, validateString, validateUint32 } = require('../../agent/validate');
const { makeCloneable } = require('../../web/messaging/transfers');
const { isIP, parsePort } = require('./arguments');

/**
 * @param {string} host
 * @returns {{address: string, port: number} | null}
 */
function parseHost(host) {
  const url = require('../../web/url/url').URL.parse(`http://${host}`);
  return url && { address: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port) };
}

class SocketAddress {
  #fields;

  /** @param {{address?: string, family?: string, port?: number, flowlabel?: number}} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    makeCloneable(this, 'node/net/socket_address');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = given?.toLowerCase?.();
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', given);
    const isV4 = family === 'ipv4';
    const { address = isV4 ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const number = parsePort(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    if (isIP(address) !== (isV4 ? 4 : 6)) {
      throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    }
    const shortest = address.includes('.') ? null : parseHost(`[${address}]`)?.address;
    this.#fields = {
      address: shortest ?? address,
      port: number,
      family,
      flowlabel: isV4 ? 0 : flowlabel,
    };
  }

  /** @param {any} value */
  static isSocketAddress(value) {
    return Object(value) === value && #fields in value;
  }

  /** @param {string} input */
  static parse(input) {
    validateString(input, 'input');
    const parsed = parseHost(input);
    const version = isIP(parsed?.address);
    return version ? new SocketAddress({ ...parsed, family: `ipv${version}` }) : undefined;
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](_, options, inspect) {
    return `SocketAddress ${inspect(this.#fields, options)}`;
  }
}

/** @param {SocketAddress} address */
const copy = (address) => [JSON.stringify(address)];

/** @param {string[]} parts */
const revive = ([fields]) => new SocketAddress(JSON.parse(fields));

module.exports = { SocketAddress, copy, revive };
