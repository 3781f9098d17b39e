'use strict';
// Node's answers to what the web APIs ask of their host.

const { queueMicrotask } = require('../agent/agent_binding');

/** Node refuses to clone these, and copies the other interfaces like plain objects. */
const UNCLONEABLE = ['URL', 'URLSearchParams', 'Headers', 'Request', 'Response', 'FormData'];
const ONLY_TRANSFERABLE = ['FileHandle', 'ReadableStream', 'WritableStream', 'TransformStream'];

/** @param {string} name */
const timingMember = (name) => ({
  get: () => Reflect.get(require('./perf/timing'), name),
  configurable: true,
});

/** @type {import('../agent/web_host').WebHost} */
module.exports = {
  typeError: (code, message) => require('../agent/errors').codedError(TypeError, code, message),
  poolsQuickCrypto: true,

  performanceMembers: {
    eventLoopUtilization: timingMember('eventLoopUtilization'),
    nodeTiming: timingMember('nodeTiming'),
    timerify: timingMember('timerify'),
  },
  entryTypes: ['function', 'mark', 'measure', 'net'],
  // No microtask runs between two observers.
  queueObservers(first) {
    require('./timers/timers_binding').setImmediate(() => {
      for (let step = first(); step;) step = step();
    });
  },

  transferOfPost: (options) => require('./worker/messaging_rules').transferOfPost(options),
  isMessageSource: () => false,
  isCloneableProxy: (proxy) => proxy === require('./modules/process').env,
  cloneRefusal(name) {
    if (ONLY_TRANSFERABLE.includes(name))
      return 'Object that needs transfer was found in message but not listed in transferList';
    return UNCLONEABLE.includes(name) ? 'Cannot clone object of unsupported type.' : undefined;
  },
  completeBroadcastChannel(prototype) {
    Object.assign(prototype, require('./worker/messaging_rules').broadcastMembers);
  },
  completeStreams: (classes) => require('./web_streams/steps').completeStreams(classes),

  baseUrl: () => undefined,
  blobUrlPrefix: () => 'blob:nodedata:',
  ownTransport: () => undefined,
  networkRules: () => require('./http/fetch_rules'),
  queueInlineResponse: queueMicrotask,
  responseType: () => 'basic',
  invalidUrlError: (input, cause) => new TypeError(`Failed to parse URL from ${input}`, { cause }),
  networkError: (cause, hasResponded) =>
    new TypeError(hasResponded ? 'terminated' : 'fetch failed', { cause }),
  followSignal: (signal) => require('./events/follow_signal').followSignal(signal),
  // The body is in a stream, which takes a tick to start flowing.
  prepareBody: (ready) => require('./modules/process').nextTick(ready),
  finishBodyRead: (value) => Promise.resolve().then(() => value),
  // One job for the buffer, and one more for what is made of that.
  finishBlobRead(value) {
    const read = Promise.resolve().then(() => value);
    return value instanceof ArrayBuffer ? read : read.then();
  },
  entriesOfForm: () => undefined,
  decodeFormName: (name) => name.replace(/%(22|0D|0A)/g, decodeURIComponent),
};
