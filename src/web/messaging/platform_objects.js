'use strict';
// How the platform's own objects are cloned: as a few plain parts, or not at all.

const { webHost } = require('../../agent/agent_binding');

/**
 * The parts that stand for `object`; or why it cannot be cloned; or `undefined` if it is ordinary.
 * @param {any} object
 * @returns {unknown[] | string | undefined}
 */
function pack(object) {
  if (require('../../agent/inspect/types').isProxy(object)) {
    return webHost.isCloneableProxy(object) ? ['plain', JSON.stringify(object)] : undefined;
  }
  const { CARRIER, copy } = require('./transfers');
  const copied = copy(object);
  if (copied) return copied;
  if (Object.hasOwn(object, 'constructor')) return undefined; // a prototype
  const tag = object[Symbol.toStringTag];
  if (CARRIER in object && !tag) return webHost.cloneRefusal('FileHandle');
  if (!isPlatformClass(tag) || !(object instanceof Reflect.get(globalThis, tag))) return undefined;
  if (tag === 'DOMException') return [tag, object.name, object.message, object.stack];
  if (tag === 'Blob' || tag === 'File') {
    const bytes = require('../fetch/blob').bytesOfBlob(object).slice().buffer;
    const { type, name, lastModified } = object;
    return [tag, bytes, JSON.stringify({ type, name, lastModified })];
  }
  return webHost.cloneRefusal(tag);
}

/**
 * The platform's classes are globals that cannot be enumerated, unlike a program's own.
 * @param {unknown} name
 */
function isPlatformClass(name) {
  return (
    typeof name === 'string' &&
    typeof Reflect.get(globalThis, name) === 'function' &&
    !Object.prototype.propertyIsEnumerable.call(globalThis, name)
  );
}

/**
 * @param {any[]} parts
 * @param {import('./messaging_binding').Port[]} ports the message's
 */
function unpack([tag, ...parts], ports) {
  if (tag === 'transferred') return require('./transfers').revive(parts, ports);
  if (tag === 'plain') return JSON.parse(parts[0]);
  if (tag === 'DOMException') {
    const [name, message, stack] = parts;
    return Object.assign(new (require('../dom_exception').DOMException)(message, name), { stack });
  }
  const { Blob, File } = require('../fetch/blob');
  const options = JSON.parse(parts[1]);
  return tag === 'File'
    ? new File([parts[0]], options.name, options)
    : new Blob([parts[0]], options);
}

module.exports = { pack, unpack };
