'use strict';
// net.BlockList. An address is a 128-bit number, IPv4 ones in their place within IPv6.

const { invalidArgType, invalidArgValue, missingFunctions } = require('../../agent/errors');
const { validateInt32, validateString } = require('../../agent/validate');
const { isIP } = require('./arguments');
const { SocketAddress } = require('./socket_address');

/** @typedef {string | SocketAddress} Address */

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([^\s/-]+)(?:[/-](\S+))?$/;

/** @param {string} dotted */
function ipv4Groups(dotted) {
  const [a, b, c, d] = dotted.split('.').map(Number);
  return `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
}

/**
 * @param {Address} address
 * @param {string} family
 */
function toSocketAddress(address, family) {
  if (address instanceof SocketAddress) return address;
  validateString(address, 'address');
  validateString(family, 'family');
  return new SocketAddress({ address, family });
}

/** @param {SocketAddress} given */
function describe({ address, family }) {
  return `IPv${family[3]} ${address}`;
}

/** @param {SocketAddress} given */
function toNumber({ address, family }) {
  const [head, tail = []] = (family === 'ipv4' ? `::ffff:${address}` : address.split('%')[0])
    .replace(/\d+\..*/, ipv4Groups)
    .split('::')
    .map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill(''), ...tail];
  return BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`);
}

class BlockList {
  /** @type {{first: bigint, last: bigint, text: string}[]} */
  #rules = [];

  /** @param {unknown} value */
  static isBlockList(value) {
    return value instanceof BlockList;
  }

  /** @param {Address} address */
  addAddress(address, family = 'ipv4') {
    const only = toSocketAddress(address, family);
    const first = toNumber(only);
    this.#rules.unshift({ first, last: first, text: `Address: ${describe(only)}` });
  }

  /**
   * @param {Address} start
   * @param {Address} end
   */
  addRange(start, end, family = 'ipv4') {
    const [from, to] = [toSocketAddress(start, family), toSocketAddress(end, family)];
    const [first, last] = [toNumber(from), toNumber(to)];
    if (first > last) throw invalidArgValue('start', start, 'must come before end');
    this.#rules.unshift({ first, last, text: `Range: ${describe(from)}-${to.address}` });
  }

  /**
   * @param {Address} network
   * @param {number} prefix
   */
  addSubnet(network, prefix, family = 'ipv4') {
    const given = toSocketAddress(network, family);
    const base = toNumber(given);
    const bits = given.family === 'ipv4' ? 32 : 128;
    validateInt32(prefix, 'prefix', 0, bits);
    const hosts = (1n << BigInt(bits - prefix)) - 1n;
    const text = `Subnet: ${describe(given)}/${prefix}`;
    this.#rules.unshift({ first: base & ~hosts, last: base | hosts, text });
  }

  /** @param {Address} address */
  check(address, family = 'ipv4') {
    if (typeof address === 'string') {
      validateString(family, 'family');
      if (`ipv${isIP(address)}` !== family.toLowerCase()) return false;
    }
    const number = toNumber(toSocketAddress(address, family));
    return this.#rules.some(({ first, last }) => first <= number && number <= last);
  }

  clear() {
    this.#rules = [];
  }

  get rules() {
    return this.#rules.map(({ text }) => text);
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data as in Node, what is no rule is passed over */
  fromJSON(data) {
    const rules = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], data);
    }
    for (const rule of rules) {
      const [, kind, family, first, second] = RULE.exec(rule) ?? [];
      if (kind === 'Address') this.addAddress(first, family);
      else if (kind === 'Range') this.addRange(first, second, family);
      else if (kind === 'Subnet') this.addSubnet(first, Number(second), family);
    }
  }
}

Object.assign(
  BlockList.prototype,
  missingFunctions('blockList', [
    'addAddresses',
    'addCIDR',
    'addCIDRs',
    'removeAddress',
    'removeCIDR',
    'removeRange',
    'removeSubnet',
  ]),
);

module.exports = { BlockList };
