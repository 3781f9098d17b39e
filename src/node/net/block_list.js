'use strict';
// net.BlockList. An address is a 128-bit number, IPv4 ones in their place within IPv6.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateInt32, validateString } = require('../../agent/validate');
const { isIP } = require('./arguments');

/** @param {string} family */
function versionOf(family) {
  validateString(family, 'family');
  if (!/^ipv[46]$/i.test(family)) throw invalidArgValue('options.family', family);
  return Number(family[3]);
}

/** @param {string} dotted */
function ipv4Groups(dotted) {
  const [a, b, c, d] = dotted.split('.').map(Number);
  return `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
}

/**
 * @param {string} address
 * @param {string} family
 */
function toNumber(address, family) {
  validateString(address, 'address');
  const version = versionOf(family);
  if (isIP(address) !== version) {
    throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
  }
  const [head, tail = []] = (version === 4 ? `::ffff:${address}` : address.split('%')[0])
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

  /** @param {string} address */
  addAddress(address, family = 'ipv4') {
    const first = toNumber(address, family);
    this.#rules.unshift({ first, last: first, text: `Address: IPv${family[3]} ${address}` });
  }

  /**
   * @param {string} start
   * @param {string} end
   */
  addRange(start, end, family = 'ipv4') {
    const [first, last] = [toNumber(start, family), toNumber(end, family)];
    if (first > last) throw invalidArgValue('start', start, 'must come before end');
    this.#rules.unshift({ first, last, text: `Range: IPv${family[3]} ${start}-${end}` });
  }

  /**
   * @param {string} network
   * @param {number} prefix
   */
  addSubnet(network, prefix, family = 'ipv4') {
    const base = toNumber(network, family);
    const bits = versionOf(family) === 4 ? 32 : 128;
    validateInt32(prefix, 'prefix', 0, bits);
    const hosts = (1n << BigInt(bits - prefix)) - 1n;
    const text = `Subnet: IPv${family[3]} ${network}/${prefix}`;
    this.#rules.unshift({ first: base & ~hosts, last: base | hosts, text });
  }

  /** @param {string} address */
  check(address, family = 'ipv4') {
    validateString(address, 'address');
    if (isIP(address) !== versionOf(family)) return false;
    const number = toNumber(address, family);
    return this.#rules.some(({ first, last }) => first <= number && number <= last);
  }

  get rules() {
    return this.#rules.map(({ text }) => text);
  }
}

module.exports = { BlockList };
