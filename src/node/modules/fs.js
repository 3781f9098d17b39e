'use strict';
// The blocking and callback forms of the file system's functions. What they do is in node/fs.

const { validateBuffer, validateFunction, validateObject } = require('../../agent/validate');
const { fs: constants } = require('../constants_binding');
const { toFd, toOptions, toTextPath, toUnixTimestamp } = require('../fs/arguments');
const { apis, CALLBACK } = require('../fs/fs_binding');
const { blockingForm, callbackForm, named, runLater, takeCallback } = require('../fs/plan');
const { TRANSFER_RESULTS, byDescriptor, byPath } = require('../fs/planners');
const { Dirent, Stats } = require('../fs/stats');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

/** @type {Record<string, any>} */
const fs = { Dirent, _toUnixTimestamp: toUnixTimestamp };

/**
 * @param {string} message
 * @param {string} code
 */
const warnOnce = (message, code) => require('../util/warn_once').warnOnce(message, code);

fs.Stats = named('Stats', function (/** @type {number[]} */ ...fields) {
  warnOnce('fs.Stats constructor is deprecated.', 'DEP0180');
  return Reflect.construct(Stats, fields, new.target ?? Stats);
});
fs.Stats.prototype = Stats.prototype;

/**
 * @param {string} api
 * @param {import('../fs/plan').Planner} planner
 */
function defineForms(api, planner) {
  fs[api] = callbackForm(api, planner);
  fs[`${api}Sync`] = blockingForm(api, planner);
}

/**
 * A property that loads its module when it is read. It can be set, as graceful-fs does.
 * @param {string} name
 * @param {() => unknown} load
 */
function defineLazy(name, load) {
  /** @type {unknown} */
  let value;
  Object.defineProperty(fs, name, {
    enumerable: true,
    configurable: true,
    get: () => (value ??= load()),
    set(replacement) {
      value = replacement;
    },
  });
}

for (const api in byPath) defineForms(api, byPath[api]);
for (const api in byDescriptor) defineForms(api, byDescriptor[api]);

const { close, realpath, realpathSync } = fs;

// Unlike the other functions, this one takes anything that is not a URL for its text.
defineForms('realpath', (path, options) => {
  const isAsGiven = typeof path === 'string' || path?.href || ArrayBuffer.isView(path);
  const text = toTextPath(isAsGiven ? path : `${path}`);
  return require('../fs/folders').resolveLinks(text, toOptions(options).encoding);
});
fs.realpath.native = realpath;
fs.realpathSync.native = realpathSync;

/** @param {unknown} error */
function throwIfAny(error) {
  if (error) throw error;
}

fs.close = named('close', (/** @type {number} */ fd, callback = throwIfAny) => close(fd, callback));

for (const [api, names] of Object.entries(TRANSFER_RESULTS)) {
  /** @param {any[]} args */
  const transfer = ([fd, ...args]) => {
    // In read(fd, buffer, x), `x` must be options: it is never taken for an offset.
    if (api === 'read' && args.length === 2) validateObject(args[1] ?? {}, 'options');
    return require('../fs/transfers').transfers[api](fd, ...args);
  };

  fs[`${api}Sync`] = blockingForm(api, (...args) => {
    toFd(args[0]);
    if (api === 'read') validateBuffer(args[1]);
    return transfer(args).plan;
  });
  fs[api] = named(api, (/** @type {any[]} */ ...args) => {
    toFd(args[0]);
    const callback = takeCallback(args);
    const { plan, buffer } = transfer(args);
    runLater(apis[api] + CALLBACK, plan, (error, count = 0) => callback(error, count, buffer));
  });
  Object.defineProperty(fs[api], RESULT_NAMES, { value: names });
}

/**
 * @param {unknown} path
 * @param {(exists: boolean) => void} callback
 */
fs.exists = function exists(path, callback) {
  validateFunction(callback, 'cb');
  try {
    fs.access(path, constants.F_OK, (/** @type {unknown} */ error) => callback(!error));
  } catch {
    callback(false);
  }
};
Object.defineProperty(fs.exists, PROMISIFIED, {
  value: named(
    'exists',
    (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve)),
  ),
});

const checkExists = blockingForm('exists', byPath.access);

/** @param {unknown} path */
fs.existsSync = function existsSync(path) {
  try {
    checkExists(path);
    return true;
  } catch (/** @type {any} */ error) {
    const warning = 'Passing invalid argument types to fs.existsSync is deprecated';
    if (error.code === 'ERR_INVALID_ARG_TYPE') warnOnce(warning, 'DEP0187');
    return false;
  }
};

/**
 * @param {string} prefix
 * @param {unknown} [options]
 */
fs.mkdtempDisposableSync = function mkdtempDisposableSync(prefix, options) {
  const path = fs.mkdtempSync(prefix, options);
  const absolute = require('./path').resolve(path);
  const remove = () => fs.rmSync(absolute, { recursive: true, force: true });
  return { __proto__: null, path, remove, [Symbol.dispose]: remove };
};

/** @type {Record<string, (...args: any[]) => unknown>} */
const loadedOnCall = {
  // Not arrows, since old programs call these two with `new`.
  createReadStream: function (path, options) {
    return new fs.ReadStream(path, options);
  },
  createWriteStream: function (path, options) {
    return new fs.WriteStream(path, options);
  },
  openAsBlob: (path, options) => Promise.resolve(fs.openAsBlobSync(path, options)),
  openAsBlobSync: (path, options) => require('../fs/file_blob').openAsBlobSync(path, options),
  watch: (path, options, listener) => require('../fs/watcher').watch(path, options, listener),
  watchFile: (path, options, listener) =>
    require('../fs/watch_file').watchFile(path, options, listener),
  unwatchFile: (path, listener) => require('../fs/watch_file').unwatchFile(path, listener),
};
Object.assign(fs, loadedOnCall);

// As in Node on Linux, where a link has no mode of its own.
fs.lchmod = fs.lchmodSync = undefined;

defineLazy('Dir', () => require('../fs/dir').Dir);
defineLazy('ReadStream', () => require('../fs/streams').ReadStream);
defineLazy('WriteStream', () => require('../fs/streams').WriteStream);
defineLazy('FileReadStream', () => require('../fs/streams').ReadStream);
defineLazy('FileWriteStream', () => require('../fs/streams').WriteStream);
defineLazy('Utf8Stream', () => require('../fs/utf8_stream').Utf8Stream);
defineLazy('promises', () => require('./fs/promises'));
Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });

// Node 24 has these, and warns of the first that is read.
for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK']) {
  Object.defineProperty(fs, name, {
    configurable: true,
    get() {
      warnOnce(`fs.${name} is deprecated, use fs.constants.${name} instead`, 'DEP0176');
      return constants[name];
    },
  });
}

module.exports = fs;
