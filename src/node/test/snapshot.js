'use strict';
// Snapshots, which are read and never written.

const { codedError } = require('../../agent/errors');
const { validateFunction, validateObject, validateString } = require('../../agent/validate');
const process = require('../modules/process');

/** @returns {any} */
const assert = () => require('../modules/assert');

/** @typedef {{ serializers?: ((value: any) => any)[] }} Options */

/** @type {((value: any) => any)[]} */
let usualSerializers = [(value) => JSON.stringify(value, null, 2)];
let resolvePath = (/** @type {string} */ file) => `${file}.snapshot`;
/** @type {Record<string, string> | undefined} */
let snapshots;
/** How many snapshots each test has taken, by its full name. @type {Map<string, number>} */
const counts = new Map();

/** @param {string} path */
function read(path) {
  try {
    return /** @type {any} */ (require('../modules/fs')).readFileSync(path, 'utf8');
  } catch (cause) {
    const message = `Cannot read snapshot file '${path}'. Node's --test-update-snapshots writes it.`;
    throw Object.assign(codedError(Error, 'ERR_INVALID_STATE', message), { cause });
  }
}

/** @type {(value: unknown, options: Options) => string} */
function serialize(value, options) {
  validateObject(options, 'options');
  return String((options.serializers ?? usualSerializers).reduce((it, next) => next(it), value));
}

/**
 * @param {string} fullName the test's
 * @param {unknown} value
 * @param {Options} options
 */
function assertSnapshot(fullName, value, options = {}) {
  const text = `\n${serialize(value, options)}\n`;
  const path = resolvePath(process.argv[1]);
  counts.set(fullName, (counts.get(fullName) ?? 0) + 1);
  const name = `${fullName} ${counts.get(fullName)}`;
  if (!snapshots) {
    const found = Object.create(null);
    new Function('exports', read(path))(found);
    snapshots = /** @type {Record<string, string>} */ (found);
  }
  if (!(name in snapshots)) {
    throw codedError(Error, 'ERR_INVALID_STATE', `Snapshot '${name}' not found in '${path}'.`);
  }
  assert().strictEqual(text, snapshots[name]);
}

/** @type {(value: unknown, path: string, options?: Options) => void} */
function assertFileSnapshot(value, path, options = {}) {
  validateString(path, 'path');
  assert().strictEqual(serialize(value, options), read(path));
}

/** @param {((value: any) => any)[]} serializers */
function setDefaultSnapshotSerializers(serializers) {
  serializers.forEach((it, index) => validateFunction(it, `serializers[${index}]`));
  usualSerializers = [...serializers];
}

/** @param {(file: string) => string} resolver */
function setResolveSnapshotPath(resolver) {
  validateFunction(resolver, 'fn');
  resolvePath = resolver;
}

module.exports = {
  assertFileSnapshot,
  assertSnapshot,
  settings: { setDefaultSnapshotSerializers, setResolveSnapshotPath },
};
