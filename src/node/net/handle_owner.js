'use strict';

const { legacyBase } = require('../util/legacy_class');

/**
 * What servers and sockets extend. Their handle comes and goes, and ref() and unref() outlast it.
 * @param {Function} Base
 * @returns {any}
 */
function handleOwner(Base) {
  return class HandleOwner extends legacyBase(Base) {
    /** @type {import('./stream_binding').StreamHandle | null} */
    _handle = null;
    #referenced = true;

    /** @param {import('./stream_binding').StreamHandle} handle */
    _own(handle) {
      this._handle = handle;
      if (!this.#referenced) handle.unref?.();
    }

    ref() {
      this.#referenced = true;
      this._handle?.ref?.();
      return this;
    }

    unref() {
      this.#referenced = false;
      this._handle?.unref?.();
      return this;
    }
  };
}

/**
 * @param {any} value
 * @returns {value is import('./stream_binding').StreamHandle}
 */
function isHandle(value) {
  return typeof value?.readStart === 'function' && typeof value.fd === 'number';
}

module.exports = { handleOwner, isHandle };
