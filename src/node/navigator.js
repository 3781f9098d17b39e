'use strict';
// The global `navigator`.

const { makeInterface } = require('../web/fetch/support');
const process = require('./modules/process');

/** Where the names of browsers differ from Node's. @type {Record<string, string | undefined>} */
const ARCHITECTURES = { x64: 'x86_64', ia32: 'i686' };

class Navigator {
  constructor() {
    throw require('../agent/errors').illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('./modules/os').availableParallelism();
  }

  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }

  get languages() {
    return Object.freeze([this.language]);
  }

  get userAgent() {
    return `Node.js/${parseInt(process.versions.node)}`;
  }

  get platform() {
    return `Linux ${ARCHITECTURES[process.arch] ?? process.arch}`;
  }
}

makeInterface(Navigator);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
