'use strict';
// A Worker, as its parent sees it. Two channels join them: the program's own, and one that brings
// the worker's uncaught errors, or `null` if its script could not be loaded.

const { DOMException } = require('../../../web/dom_exception');
const { Event, EventTarget, defineHandlers, fire } = require('../../../web/events/events_binding');
const { listenThrough, openChannel } = require('../../../web/messaging/messaging_binding');
const thread = require('../../../web/threads/thread_binding');
const { ORIGIN } = require('../../loader/address_binding');
const { resolveUrl } = require('../../loader/resolve');
const { forwardError, pageFolder } = require('./worker_scope_binding');

const FAILED = "Failed to construct 'Worker':";

/**
 * With the text of a `data:` or `blob:` URL, as only this thread knows its blobs.
 * @param {string} reference
 * @returns {{url: string, text?: string}}
 */
function findScript(reference) {
  const url = resolveUrl(reference);
  if (!url) throw new DOMException(`${FAILED} '${reference}' is not a valid URL.`, 'SyntaxError');
  if (/^(data|blob):/.test(url))
    return { url, text: require('../../loader/script_text').scriptText(url) };
  if (url.startsWith(`${ORIGIN}/`)) return { url };
  const reason = `Script at '${url}' cannot be accessed from origin '${ORIGIN}'.`;
  throw new DOMException(`${FAILED} ${reason}`, 'SecurityError');
}

class Worker extends EventTarget {
  #id;
  #port;
  #errors;

  /**
   * @param {unknown} url
   * @param {{type?: unknown, name?: unknown} | null} [options]
   */
  constructor(url, options = undefined) {
    if (arguments.length === 0) {
      throw new TypeError(`${FAILED} 1 argument required, but only 0 present.`);
    }
    super();
    const [name, type] = [`${options?.name ?? ''}`, `${options?.type ?? 'classic'}`];
    if (type !== 'classic' && type !== 'module') {
      throw new TypeError(`${FAILED} '${type}' is not a valid enum value of type WorkerType.`);
    }
    const script = findScript(`${url}`);

    const [ownPort, port] = openChannel();
    const [ownErrors, errors] = openChannel();
    this.#port = ownPort;
    this.#errors = ownErrors;
    listenThrough(ownPort, this);
    ownErrors.addEventListener('message', (event) => this.#onError(Reflect.get(event, 'data')));
    ownErrors.start();

    /** @type {import('./worker_scope').Launch} */
    const launch = { ...script, folder: pageFolder(), name, type, port, errors };
    /** @type {(code: number, ranOutOfMemory: boolean) => void} */
    const onExit = (code, ranOutOfMemory) => {
      if (ranOutOfMemory)
        forwardError(this, 'The worker passed its memory limit', script.url, 0, 0);
      this.terminate();
    };
    this.#id = thread.startThread(
      'browser/api/messaging/worker_scope',
      launch,
      [port, errors],
      0,
      onExit,
    );
  }

  /** @param {import('./worker_scope_binding').UncaughtError | null} error */
  #onError(error) {
    if (error) forwardError(this, ...error);
    else fire(this, new Event('error', { cancelable: true }));
  }

  /** @param {[message: unknown, transfer?: unknown]} args */
  postMessage(...args) {
    this.#port.postMessage(...args);
  }

  /** What the worker has sent, and the page has not yet seen, is lost. */
  terminate() {
    this.#port.close();
    this.#errors.close();
    thread.terminate(this.#id);
  }

  get [Symbol.toStringTag]() {
    return 'Worker';
  }
}

defineHandlers(Worker.prototype, 'onmessage', 'onmessageerror', 'onerror');

module.exports = { Worker };
