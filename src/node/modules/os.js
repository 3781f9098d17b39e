'use strict';

const { codedError } = require('../../agent/errors');
const { validateInt32 } = require('../../agent/validate');
const { dlopen, errno, priority, signals } = require('../constants_binding');
const binding = require('../os/os_binding');
const process = require('./process');

const { cpus, interfaces, load, system, userInfo } = binding;

/** @param {string} netmask */
function prefixLength(netmask) {
  const radix = netmask.includes(':') ? 16 : 10;
  const bits = netmask.split(/[.:]/).map((part) => parseInt(part || '0', radix).toString(2));
  return bits.join('').replaceAll('0', '').length;
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const byName = {};
  for (const { name, ...address } of interfaces()) {
    const cidr = `${address.address}/${prefixLength(address.netmask)}`;
    (byName[name] ??= []).push({ ...address, cidr });
  }
  return byName;
}

/** @param {{encoding?: any}} [options] */
function describeUser(options) {
  const { Buffer } = require('./buffer');
  const encoding = options?.encoding;
  /** @type {Record<string, any>} */
  const user = { __proto__: null, ...userInfo() };
  for (const key of ['username', 'homedir', 'shell'].filter((name) => user[name] !== null)) {
    if (encoding === 'buffer') user[key] = Buffer.from(user[key]);
    else if (Buffer.isEncoding(encoding)) user[key] = Buffer.from(user[key]).toString(encoding);
  }
  return user;
}

function tmpdir() {
  const { TMPDIR, TMP, TEMP } = process.env;
  return (TMPDIR || TMP || TEMP || '/tmp').replace(/(.)\/$/, '$1');
}

/**
 * @param {number} status
 * @param {string} syscall
 */
function throwIfFailed(status, syscall) {
  if (status === 0) return;
  const { errorMessage, errorName } = require('../system_error');
  const info = { errno: status, code: errorName(status), message: errorMessage(status), syscall };
  const message = `A system error occurred: ${syscall} returned ${info.code} (${info.message})`;
  const error = codedError(Error, 'ERR_SYSTEM_ERROR', message);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true });
  throw Object.assign(error, { info, errno: status, syscall });
}

function getPriority(pid = 0) {
  validateInt32(pid, 'pid');
  const [status, value] = binding.getPriority(pid === process.pid ? 0 : pid);
  throwIfFailed(status, 'uv_os_getpriority');
  return value;
}

/**
 * @param {number} pid may be left out, for this process
 * @param {number} [value]
 */
function setPriority(pid, value) {
  if (value === undefined) [pid, value] = [0, pid];
  validateInt32(pid, 'pid');
  validateInt32(value, 'priority', priority.PRIORITY_HIGHEST, priority.PRIORITY_LOW);
  // Linux keeps a priority for each thread, and script does not run on the process's first.
  for (const id of pid === 0 || pid === process.pid ? [0, process.pid] : [pid])
    throwIfFailed(binding.setPriority(id, value), 'uv_os_setpriority');
}

/** @type {Record<string, any>} */
const os = {
  arch: () => process.arch,
  cpus: () => cpus(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  homedir: () => process.env.HOME ?? userInfo().homedir,
  networkInterfaces,
  platform: () => process.platform,
  tmpdir,
  userInfo: describeUser,
};
for (const name of ['hostname', 'machine', 'release', 'type', 'version']) {
  os[name] = () => system()[name];
}
for (const name of ['availableParallelism', 'freemem', 'loadavg', 'totalmem', 'uptime']) {
  os[name] = () => load()[name];
}
// Old programs put some of these into strings without calling them.
for (const fact of Object.values(os)) {
  Object.defineProperty(fact, Symbol.toPrimitive, { value: () => fact() });
}

module.exports = Object.assign(os, {
  getPriority,
  setPriority,
  constants: {
    __proto__: null,
    UV_UDP_REUSEADDR: 4,
    dlopen,
    errno,
    signals: Object.freeze(signals),
    priority,
  },
  EOL: '\n',
  devNull: '/dev/null',
});
for (const name of ['constants', 'EOL', 'devNull'])
  Object.defineProperty(os, name, { writable: false });
