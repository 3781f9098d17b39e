'use strict';
// What Error.prepareStackTrace is given. A backtrace has no receivers and no function objects.

class CallSite {
  #text;
  #name;
  #file;
  #line;
  #column;

  /** @param {string} text a frame as `error.stack` shows it, without the "at" */
  constructor(text) {
    const [, name, place = text] = /^(.*?) \((.*)\)$/.exec(text) ?? [];
    const [, file, line, column] = /^(.*):(\d+):(\d+)$/.exec(place) ?? [];
    this.#text = text;
    this.#name = name ?? null;
    this.#file = file ?? null;
    this.#line = line ? Number(line) : null;
    this.#column = column ? Number(column) : null;
  }

  getFunctionName() {
    return this.#name;
  }

  getFileName() {
    return this.#file;
  }

  getScriptNameOrSourceURL() {
    return this.#file;
  }

  getLineNumber() {
    return this.#line;
  }

  getColumnNumber() {
    return this.#column;
  }

  isNative() {
    return this.#file === null;
  }

  isEval() {
    return this.#file === '<input>';
  }

  toString() {
    return this.#text;
  }
}

const unknown = {
  getThis: undefined,
  getFunction: undefined,
  getEvalOrigin: undefined,
  getTypeName: null,
  getMethodName: null,
  getPromiseIndex: null,
  isToplevel: true,
  isConstructor: false,
  isAsync: false,
  isPromiseAll: false,
};
for (const [method, answer] of Object.entries(unknown)) {
  Object.defineProperty(CallSite.prototype, method, {
    value: () => answer,
    writable: true,
    configurable: true,
  });
}

/**
 * @param {Error} error
 * @param {string} frames the lines that would follow the header
 */
function prepareStack(error, frames) {
  const sites = frames.split('\n    at ').slice(1);
  return Reflect.apply(Error.prepareStackTrace, Error, [
    error,
    sites.map((text) => new CallSite(text)),
  ]);
}

module.exports = { prepareStack };
