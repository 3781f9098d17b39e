'use strict';

const { missingFunctions } = require('../../agent/errors');
const { dlopen, errno, priority, signals } = require('../constants_binding');
const { cpus, interfaces, load, system, userInfo } = require('../os/os_binding');
const process = require('./process');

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
  ...missingFunctions('os', ['getPriority', 'setPriority']),
  constants: { UV_UDP_REUSEADDR: 4, dlopen, errno, signals: Object.freeze(signals), priority },
  EOL: '\n',
  devNull: '/dev/null',
});
for (const name of ['constants', 'EOL', 'devNull'])
  Object.defineProperty(os, name, { writable: false });
