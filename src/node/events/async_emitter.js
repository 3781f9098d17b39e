'use strict';

const EventEmitter = require('./emitter');
const { AsyncResource } = require('../modules/async_hooks');
const { validateString } = require('../../agent/validate');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [options] a name, or the options of both an emitter and a resource */
  constructor(options = undefined) {
    const settings = typeof options === 'string' ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) validateString(settings?.name, 'options.name');
    super(settings);
    const resource = new AsyncResource(settings?.name || new.target.name, settings);
    this.#resource = Object.assign(resource, { eventEmitter: this });
  }

  /**
   * @param {string | symbol} type
   * @param {unknown[]} args
   */
  emit(type, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = { EventEmitterAsyncResource };
