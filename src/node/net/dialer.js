'use strict';
// From connect()'s options to a connection: the lookup, and then an attempt for each address.

const { codedError, invalidArgType, invalidArgValue, plainly } = require('../../agent/errors');
const {
  validateBoolean,
  validateFunction,
  validateInt32,
  validateNumber,
  validateString,
} = require('../../agent/validate');
const { bindCallback } = require('../async/async_binding');
const process = require('../modules/process');
const nodeOptions = require('../process/options');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { codes, hostPortException } = require('../system_error');
const { LEAVES_MACHINE } = require('../system_error_binding');
const { familyNumber, isIP, parsePort } = require('./arguments');
const { timeConnect } = require('./diagnostics');
const { ADDRCONFIG } = require('../../web/net/lookup_binding');

/** @typedef {import('./lookup').Found} Found */

const defaults = {
  autoSelectFamily: !nodeOptions.has('--no-network-family-autoselection'),
  attemptTimeout: Number(
    nodeOptions.valuesOf('--network-family-autoselection-attempt-timeout').at(-1) ?? 500,
  ),
};

/** @param {unknown} address */
function invalidAddress(address) {
  return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${plainly(address)}`);
}

/** @param {unknown} address */
const isAddress = (address) => typeof address === 'string' && isIP(address) !== 0;

/**
 * Each address once, with the families taking turns.
 * @param {Found[]} found
 */
function alternateFamilies(found) {
  const addresses = [...new Set(found.map(({ address }) => address))];
  const first = addresses.filter((address) => isIP(address) === isIP(addresses[0]));
  const second = addresses.filter((address) => !first.includes(address));
  return addresses.flatMap((_, i) => [first[i], second[i]]).filter(Boolean);
}

class Dialer {
  /** @type {string[]} */
  untried = [];
  /** @type {string[]} each with its port */
  tried = [];
  /** @type {(Error & {code?: string})[]} */
  failures = [];
  /** @type {any} */
  timer;
  port = 0;

  /**
   * @param {any} socket
   * @param {import('./arguments').Options} options
   * @param {{renewHandle: () => void, connected: () => void}} owner
   */
  constructor(socket, options, owner) {
    this.socket = socket;
    this.options = options;
    this.owner = owner;
  }

  start() {
    const { path, port, localAddress, localPort } = this.options;
    if (path) {
      validateString(path, 'options.path');
      this.attempt(path);
      return;
    }
    const host = this.options.host || 'localhost';
    validateString(host, 'options.host');
    if (host.includes('\0')) {
      throw invalidArgValue('options.host', host, 'must be a string without null bytes');
    }
    if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
    if (localPort) validateNumber(localPort, 'options.localPort');
    if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
      throw invalidArgType('options.port', ['number', 'string'], port);
    }
    this.port = parsePort(port ?? 0, 'Port');
    const { autoSelectFamily, autoSelectFamilyAttemptTimeout } = this.options;
    validateBoolean(autoSelectFamily ?? true, 'options.autoSelectFamily');
    validateInt32(autoSelectFamilyAttemptTimeout ?? 1, 'options.autoSelectFamilyAttemptTimeout', 1);
    if (isIP(host)) process.nextTick(() => this.attempt(host));
    else this.lookUp(host);
  }

  /** @param {string} host */
  lookUp(host) {
    const { hints, localAddress } = this.options;
    const family = familyNumber(this.options.family);
    const lookup = this.options.lookup ?? require('../modules/dns').lookup;
    validateFunction(lookup, 'options.lookup');
    const anyFamily = family !== 4 && family !== 6;
    const autoSelect = this.options.autoSelectFamily ?? defaults.autoSelectFamily;
    const all = anyFamily && !localAddress && autoSelect;
    const query = { family, hints: hints || (anyFamily ? ADDRCONFIG : 0), ...(all && { all }) };
    this.socket._host = host;

    /** @type {(error: Error | null, result: any, family?: number) => void} */
    const answer = (error, result, resultFamily) => {
      /** @type {Found[]} */
      const found = all && !error ? result : [{ address: result, family: resultFamily }];
      for (const each of found) this.socket.emit('lookup', error, each.address, each.family, host);
      if (!this.socket.connecting) return;
      const usable = found.filter(
        (each) => isAddress(each.address) && [4, 6].includes(each.family),
      );
      const [first, ...others] = alternateFamilies(usable);
      this.untried = others;
      if (others.length > 0) this.socket.autoSelectFamilyAttemptedAddresses = this.tried;
      if (first && !error) this.attempt(first);
      else process.nextTick(() => this.socket.destroy(error ?? this.unusable(found[0])));
    };
    lookup(host, query, answer);
  }

  /** @param {Found | undefined} found */
  unusable(found) {
    if (!isAddress(found?.address)) return invalidAddress(found?.address);
    const { host, port } = this.options;
    const message = `Invalid address family: ${found?.family} ${host}:${port}`;
    const error = codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message);
    return Object.assign(error, { host, port });
  }

  /**
   * @param {string} address an IP address, or a path
   * @returns {void}
   */
  attempt(address) {
    const { socket, port } = this;
    if (!socket.connecting) return;
    const family = this.options.path ? undefined : isIP(address);
    const attempt = [address, family && port, family];
    const unbound = this.bindLocally(family);
    if (unbound) return this.fail(unbound);
    const blocked = this.checkBlockList(address, family);
    if (blocked && this.hasSeveral) {
      socket.emit('connectionAttemptFailed', ...attempt, blocked);
      return this.fail(blocked);
    }
    this.tried.push(`${address}:${port}`);
    socket.emit('connectionAttempt', ...attempt);
    if (!socket.connecting) return;
    if (blocked) return this.fail(blocked);

    const reportTime = family ? timeConnect(address, port) : undefined;
    /** @param {number} status */
    const finish = (status) => {
      this.cancel();
      if (status === 0) {
        this.owner.connected();
        reportTime?.();
        return;
      }
      const error = this.connectError(status, address);
      const event =
        status === codes.ETIMEDOUT ? 'connectionAttemptTimeout' : 'connectionAttemptFailed';
      socket.emit(event, ...attempt, error);
      this.fail(error);
    };
    socket._handle.onfinished = bindCallback(finish, family ? 'TCPCONNECTWRAP' : 'PIPECONNECTWRAP');
    const status = socket._handle.connect(address, port);
    if (status < 0) {
      this.failAtOnce(status, address, attempt);
    } else if (this.untried.length > 0) {
      const limit = this.options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout;
      this.timer = setTimeout(finish, Math.max(limit, 10), codes.ETIMEDOUT);
    }
  }

  /**
   * @param {number} status
   * @param {string} address
   */
  connectError(status, address) {
    const error = hostPortException(status, 'connect', address, this.port);
    const { localAddress, localPort } = this.options;
    if (!localAddress || !localPort) return error;
    error.message += ` - Local (${localAddress}:${localPort})`;
    return Object.assign(error, { localAddress, localPort });
  }

  /**
   * The system has refused even to begin, as it does without a route.
   * @param {number} status
   * @param {string} address
   * @param {unknown[]} attempt
   */
  failAtOnce(status, address, attempt) {
    const error = hostPortException(status, 'connect', address, this.port);
    const local = this.socket.address();
    if (status !== LEAVES_MACHINE) error.message += ` - Local (${local.address}:${local.port})`;
    if (this.hasSeveral) this.socket.emit('connectionAttemptFailed', ...attempt, error);
    this.fail(error);
  }

  get hasSeveral() {
    return this.socket.autoSelectFamilyAttemptedAddresses === this.tried;
  }

  /** @param {number | undefined} family */
  bindLocally(family) {
    const { localAddress, localPort = 0 } = this.options;
    if (!family || !(localAddress || localPort)) return undefined;
    const address = localAddress || (family === 4 ? '0.0.0.0' : '::');
    const handle = this.socket._handle;
    // libuv keeps quiet about a port that is taken, until it is asked for the socket's address.
    const status =
      handle.bind(address, localPort) || (handle.localAddress() ? 0 : codes.EADDRINUSE);
    return status < 0 ? hostPortException(status, 'bind', address, localPort) : undefined;
  }

  /**
   * @param {string} address
   * @param {number | undefined} family
   */
  checkBlockList(address, family) {
    if (!family || !this.socket.blockList?.check(address, `ipv${family}`)) return undefined;
    return codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);
  }

  /** @param {Error} error */
  fail(error) {
    const { socket, failures } = this;
    failures.push(error);
    const next = this.untried.shift();
    if (next && socket.connecting) {
      this.owner.renewHandle();
      this.attempt(next);
    } else if (failures.length === 1) {
      socket.destroy(error);
    } else {
      socket.destroy(Object.assign(new AggregateError(failures), { code: failures[0].code }));
    }
  }

  cancel() {
    clearTimeout(this.timer);
  }
}

module.exports = { Dialer, defaults };
