'use strict';
// The exports of a CommonJS module that is required while it is still loading. Reading a name that
// it has yet to export is most often a mistake, and gives a warning.

const { isProxy } = require('../../agent/inspect/types');
const process = require('../modules/process');

/** @import { CommonJsModule } from './loader_binding' */

/** @param {string | symbol} name */
function warnOf(name) {
  // Transpiled code asks every module for this.
  if (name === '__esModule') return;
  process.emitWarning(
    `Accessing non-existent property '${String(name)}' of module exports inside circular dependency`,
  );
}

/** Stands in for `Object.prototype`, and so sees each name that the exports lack. */
const watcher = new Proxy(
  {},
  {
    get(target, name, receiver) {
      if (!(name in target)) warnOf(name);
      return Reflect.get(target, name, receiver);
    },
  },
);

/** @type {(exports: any, prototype: object) => boolean} */
function inheritsFrom(exports, prototype) {
  return Boolean(exports) && !isProxy(exports) && Object.getPrototypeOf(exports) === prototype;
}

/** @param {CommonJsModule} module */
function watchExports({ exports }) {
  if (inheritsFrom(exports, Object.prototype) && !exports.__esModule)
    Reflect.setPrototypeOf(exports, watcher);
}

/** @param {CommonJsModule} module one that has loaded */
function unwatchExports({ exports }) {
  if (inheritsFrom(exports, watcher)) Reflect.setPrototypeOf(exports, Object.prototype);
}

module.exports = { unwatchExports, watchExports };
