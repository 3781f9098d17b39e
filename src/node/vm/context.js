'use strict';
// A realm whose global object mirrors an ordinary one. The engine cannot intercept globals, so the
// two are brought in step around each run; between runs, only what the object had is shared.

const { createRealm } = require('./vm_binding');

class Context {
  #realm = createRealm();
  #builtins = new Set(Reflect.ownKeys(this.#realm.global));
  #sandbox;

  /** @param {Record<PropertyKey, unknown>} sandbox */
  constructor(sandbox) {
    this.#sandbox = sandbox;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {number} lineOffset
   */
  runScript(name, text, lineOffset) {
    this.#shareWithGlobal();
    try {
      return this.#realm.runScript(name, text, lineOffset);
    } finally {
      this.#collectFromGlobal();
    }
  }

  #shareWithGlobal() {
    const { global } = this.#realm;
    const sandbox = this.#sandbox;
    const keys = new Set(Reflect.ownKeys(sandbox));
    for (const inherited in sandbox) keys.add(inherited);
    for (const key of keys) {
      const isForwarded = Reflect.defineProperty(global, key, {
        get: () => sandbox[key],
        set: (value) => {
          Reflect.set(sandbox, key, value);
        },
        enumerable: true,
        configurable: true,
      });
      // What a script has declared cannot be redefined.
      if (!isForwarded) Reflect.set(global, key, sandbox[key]);
    }
  }

  #collectFromGlobal() {
    const { global } = this.#realm;
    for (const key of Reflect.ownKeys(global)) {
      const property = Reflect.getOwnPropertyDescriptor(global, key) ?? {};
      const isBuiltin = this.#builtins.has(key) && !property.enumerable;
      if ('value' in property && !isBuiltin) Reflect.set(this.#sandbox, key, property.value);
    }
  }
}

module.exports = { Context };
