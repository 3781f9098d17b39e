'use strict';
// net.BlockList. An address is a 128-bit number, IPv4 ones in their place within IPv6.

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const { validateArray, validateInt32, validateString } = require('../../agent/validate');
const { markAsUncloneable } = require('../../web/messaging/marks_binding');
const { isIP } = require('./arguments');
const { SocketAddress } = require('./socket_address');

/** @typedef {string | SocketAddress} Address */
/** @typedef {{first: bigint, last: bigint, text: string}} Rule */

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
function toSocketAddress(address, family, name = 'address') {
  if (address instanceof SocketAddress) return address;
  validateString(address, name);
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

/**
 * @param {Address} address
 * @param {string} family
 * @returns {Rule}
 */
function addressRule(address, family, name = 'address') {
  const only = toSocketAddress(address, family, name);
  const first = toNumber(only);
  return { first, last: first, text: `Address: ${describe(only)}` };
}

/**
 * @param {Address} start
 * @param {Address} end
 * @param {string} family
 * @returns {Rule}
 */
function rangeRule(start, end, family) {
  const [from, to] = [toSocketAddress(start, family, 'start'), toSocketAddress(end, family, 'end')];
  const [first, last] = [toNumber(from), toNumber(to)];
  if (first > last) throw invalidArgValue('start', start, 'must come before end');
  return { first, last, text: `Range: ${describe(from)}-${to.address}` };
}

/**
 * @param {Address} network
 * @param {number} prefix
 * @param {string} family
 * @returns {Rule}
 */
function subnetRule(network, prefix, family) {
  const given = toSocketAddress(network, family, 'network');
  const base = toNumber(given);
  const bits = given.family === 'ipv4' ? 32 : 128;
  validateInt32(prefix, 'prefix', 0, bits);
  const hosts = (1n << BigInt(bits - prefix)) - 1n;
  return { first: base & ~hosts, last: base | hosts, text: `Subnet: ${describe(given)}/${prefix}` };
}

/** @param {string} cidr such as 10.0.0.0/8 */
function cidrRule(cidr, name = 'cidr') {
  validateString(cidr, name);
  const [network, prefix] = cidr.split(/\/(?=[^/]*$)/);
  if (prefix === undefined)
    throw invalidArgValue('cidr', cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  if (!/^\d+$/.test(prefix))
    throw invalidArgValue('cidr', cidr, 'prefix length must be a valid integer');
  return subnetRule(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

/**
 * @param {Rule[]} rules
 * @param {Rule} rule the newest that is like it goes
 */
function remove(rules, { text }) {
  const index = rules.findLastIndex((rule) => rule.text === text);
  if (index >= 0) rules.splice(index, 1);
}

class BlockList {
  static PRIVATE_RANGES = Object.freeze(
    '10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 127.0.0.0/8 ::1/128 169.254.0.0/16 fe80::/10 fc00::/7'.split(
      ' ',
    ),
  );

  /** @type {Map<bigint, Rule>} */
  #addresses = new Map();
  /** @type {Rule[]} */
  #ranges = [];
  /** @type {Rule[]} */
  #subnets = [];

  constructor() {
    markAsUncloneable(this);
  }

  /** @param {unknown} value */
  static isBlockList(value) {
    return value instanceof BlockList;
  }

  /** @param {Address} address */
  addAddress(address, family = 'ipv4') {
    const rule = addressRule(address, family);
    this.#addresses.set(rule.first, rule);
  }

  /** @param {Address[]} addresses */
  addAddresses(addresses, family = 'ipv4') {
    validateArray(addresses, 'addresses');
    const rules = addresses.map((address, i) => addressRule(address, family, `addresses[${i}]`));
    for (const rule of rules) this.#addresses.set(rule.first, rule);
  }

  /** @param {Address} address */
  removeAddress(address, family = 'ipv4') {
    this.#addresses.delete(addressRule(address, family).first);
  }

  /** @param {Address} start @param {Address} end */
  addRange(start, end, family = 'ipv4') {
    this.#ranges.push(rangeRule(start, end, family));
  }

  /** @param {Address} start @param {Address} end */
  removeRange(start, end, family = 'ipv4') {
    remove(this.#ranges, rangeRule(start, end, family));
  }

  /** @param {Address} network @param {number} prefix */
  addSubnet(network, prefix, family = 'ipv4') {
    this.#subnets.push(subnetRule(network, prefix, family));
  }

  /** @param {Address} network @param {number} prefix */
  removeSubnet(network, prefix, family = 'ipv4') {
    remove(this.#subnets, subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  addCIDR(cidr) {
    this.#subnets.push(cidrRule(cidr));
  }

  /** @param {string[]} cidrs */
  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    this.#subnets = this.#subnets.concat(cidrs.map((cidr, i) => cidrRule(cidr, `cidrs[${i}]`)));
  }

  /** @param {string} cidr */
  removeCIDR(cidr) {
    remove(this.#subnets, cidrRule(cidr));
  }

  /** @param {Address} address */
  check(address, family = 'ipv4') {
    if (typeof address === 'string') {
      validateString(family, 'family');
      if (`ipv${isIP(address)}` !== family.toLowerCase()) return false;
    }
    const number = toNumber(toSocketAddress(address, family));
    const covers = (/** @type {Rule} */ { first, last }) => first <= number && number <= last;
    return this.#addresses.has(number) || this.#ranges.some(covers) || this.#subnets.some(covers);
  }

  clear() {
    this.#addresses.clear();
    this.#ranges = [];
    this.#subnets = [];
  }

  get rules() {
    const all = [...this.#ranges, ...this.#subnets, ...this.#addresses.values()];
    return all.reverse().map(({ text }) => text);
  }

  get size() {
    return this.#addresses.size + this.#ranges.length + this.#subnets.length;
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? '[BlockList]' : `BlockList ${inspect({ rules: this.rules }, options)}`;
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

module.exports = { BlockList };
