'use strict';
// A Windows path is a device (a drive or a network share), and then a POSIX path with other slashes.

const { validateString } = require('../../../agent/validate');
const { format, matchesGlob } = require('../../path/shared');
const posix = require('../path');

const DEVICE = /^(?:[a-z]:|[\\/]{2}[.?](?=[\\/])|[\\/]{2}[^\\/]+[\\/]+[^\\/]+)?/i;
/** The names of Windows's own devices. */
const RESERVED = /^(?:con|prn|aux|nul|(?:com|lpt)[1-9¹²³]):/i;

/** @param {string} path */
const forward = (path) => path.replaceAll('\\', '/');
/** @param {string} path */
const backward = (path) => path.replaceAll('/', '\\');

/**
 * `device` and `root` are as written, and `rest` is all that follows the device, in POSIX form.
 * @param {string} path
 */
function split(path, name = 'path') {
  validateString(path, name);
  const device = DEVICE.exec(path)?.[0] ?? '';
  const rest = forward(path.slice(device.length));
  const root = path.slice(0, device.length + (rest[0] === '/' ? 1 : 0));
  return { device, root, rest, absolute: rest[0] === '/' || device.length > 2 };
}

/** @param {string} device */
const tidyDevice = (device) => backward(device).replace(/(?<=[^\\])\\+/, '\\');

/**
 * A relative path must not turn into one that names a drive or a device, so some get a `.\` first.
 * @param {string} path
 */
function normalize(path) {
  validateString(path, 'path');
  const reserved = RESERVED.exec(path)?.[0];
  if (reserved) {
    const rest = forward(path.slice(reserved.length)).replace(/^\/+/, '');
    return `.\\${reserved}${backward(posix.normalize(rest))}`;
  }
  const { device, rest, absolute } = split(path);
  const tail = backward(posix.normalize(absolute ? `/${rest}` : rest));
  const looksLikeDrive = /^[a-z]:/i.test(tail) || /:([\\/]|$)/.test(path);
  return !device && !absolute && looksLikeDrive ? `.\\${tail}` : tidyDevice(device) + tail;
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const parts = paths.filter(Boolean);
  const joined = parts.join('\\');
  // Joining must not make a share out of what was none.
  const isShare = /^[\\/]{2}[^\\/]/.test(parts[0] ?? '');
  const whole = isShare ? joined : joined.replace(/^[\\/]+/, '\\');
  // Resolving a `..` could drop the name of a device.
  return whole.split('\\').some((name) => RESERVED.test(name)) ? backward(whole) : normalize(whole);
}

/** @param {string[]} paths */
function resolve(...paths) {
  let device = '';
  let absolute = false;
  const rests = [];
  for (let i = paths.length - 1; i >= 0 && !(absolute && device); i--) {
    const part = split(paths[i], `paths[${i}]`);
    const own = tidyDevice(part.device);
    if (own && device && own.toLowerCase() !== device.toLowerCase()) continue;
    device ||= own;
    if (absolute) continue;
    absolute = part.absolute;
    rests.push(absolute ? `/${part.rest}` : part.rest);
  }
  return device + backward(posix.resolve(...rests.reverse()));
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const target = resolve(to);
  const [here, there] = [resolve(from), target].map((path) => path.split('\\').filter(Boolean));
  let common = 0;
  while (here[common] && here[common].toLowerCase() === there[common]?.toLowerCase()) common++;
  const [a, b] = [here, there].map((names) => names.join('\\').toLowerCase());
  if (common === 0 && (split(target).device || !(a.startsWith(b) || b.startsWith(a))))
    return target;
  return [...here.slice(common).fill('..'), ...there.slice(common)].join('\\');
}

/** @param {string} path */
function parse(path) {
  const { root } = split(path);
  const tail = path.slice(root.length);
  const { base, ext, name } = posix.parse(forward(tail));
  const folder = base ? tail.slice(0, Math.max(0, tail.lastIndexOf(base) - 1)) : '';
  return { root, dir: root + folder, base, ext, name };
}

/** @param {string} path */
const withoutDrive = (path) => {
  validateString(path, 'path');
  return forward(path.replace(/^[a-z]:/i, ''));
};

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

const win32 = {
  resolve,
  normalize,
  isAbsolute: (/** @type {string} */ path) => split(path).absolute,
  join,
  relative,
  toNamespacedPath,
  dirname: (/** @type {string} */ path) => parse(path).dir || '.',
  basename: (/** @type {string} */ path, /** @type {string=} */ suffix) =>
    posix.basename(withoutDrive(path), suffix),
  extname: (/** @type {string} */ path) => posix.extname(withoutDrive(path)),
  format: format.bind(null, '\\'),
  parse,
  matchesGlob: matchesGlob.bind(null, 'win32'),
  sep: '\\',
  delimiter: ';',
  win32: {},
  posix,
  _makeLong: toNamespacedPath,
};
win32.win32 = win32;

module.exports = win32;
