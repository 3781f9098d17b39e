'use strict';
// A Worker, as its parent sees it. Two channels join them: the program's own, and one for control,
// whose messages are [kind, ...details].

const { codedError } = require('../../agent/errors');
const { getZone } = require('../../intl/zone_binding');
const thread = require('../../web/threads/thread_binding');
const scopes = require('../async/async_binding');
const EventEmitter = require('../modules/events');
const { publish } = require('../util/own_channels');
const { busyTime, timesOfWorker } = require('../perf/loop_times_binding');
const { environmentData, workerControls } = require('./inherited');
const { openChannel } = require('./message_port');
const { describeLaunch, heapBytesOf, stackBytesOf } = require('./options');
const { receiveMessage } = require('./worker_binding');

/** Every worker loads this module, and few of them need `process`. */
const loadProcess = () => require('../modules/process');

const loadReports = () => require('./reports');

/** @import { Port } from './message_port' */

const OUTPUTS = /** @type {const} */ (['stdout', 'stderr']);
/** A worker that ended this long ago would have ended on Node too, whose threads are slower. */
const SURELY_GONE_MS = 75;

function outOfMemory() {
  const reason = 'Worker terminated due to reaching memory limit: JS heap out of memory';
  return codedError(Error, 'ERR_WORKER_OUT_OF_MEMORY', reason);
}

class Worker extends EventEmitter {
  #id = -1;
  #port;
  #control;
  #launch;
  /** What async_hooks is given for it. */
  #resource = { hasRef: () => this.#isReferenced };
  #scope = scopes.newScope(this.#resource);
  /** @type {boolean | undefined} Undefined once 'exit' has been emitted. */
  #isReferenced = true;
  #isOnline = false;
  #hasExited = false;
  #busyAtLastNews;
  /** Which outputs the program takes itself. The others are piped to the parent's. */
  #taken;
  /** @type {import('./stdio').Stdio | undefined} */
  #madeStdio;

  /**
   * @param {unknown} source
   * @param {Record<string, any>} options
   */
  constructor(source, options = {}) {
    super();
    const launch = describeLaunch(source, options);
    const { name, hasStdin, resourceLimits } = launch;
    this.#launch = { name, hasStdin, resourceLimits };
    this.#taken = { stdout: Boolean(options.stdout), stderr: Boolean(options.stderr) };

    scopes.announce(this.#scope, 'WORKER');
    const [ownControl, control] = openChannel();
    const [ownPort, parentPort] = openChannel();
    this.#control = ownControl.on('message', (message) => this.#onNews(ownControl, message));
    this.#port = ownPort.on('message', (message) => this.#onNews(ownPort, message));
    ownPort.on('messageerror', (error) => void this.emit('messageerror', error));
    ownControl.unref();
    this.#holdLoopWhileHeard();

    const transferList = Array.isArray(options.transferList) ? options.transferList : [];
    try {
      this.#id = this.#start(
        { ...launch, control, parentPort },
        transferList,
        options.resourceLimits,
      );
    } catch (error) {
      const { code, message } = Object(error);
      if (code !== 'ERR_WORKER_INIT_FAILED' || !/E[MN]FILE/.test(message)) throw error;
      // In Node it is the new thread that runs out of descriptors.
      require('../timers/timers_binding').setImmediate(() => this.#onExit(1, error));
    }
    workerControls.set(this.#id, ownControl);
    const process = loadProcess();
    process.nextTick(() => process.emit('worker', this));
    publish('worker_threads', { worker: this });
    this.#busyAtLastNews = busyTime();
  }

  /**
   * Gives the thread's id.
   * @param {import('./options').Launch & {control: Port, parentPort: Port}} launch
   * @param {unknown[]} transferList
   * @param {import('node:worker_threads').ResourceLimits} [limits]
   */
  #start(launch, transferList, limits) {
    const { execArgv, control, parentPort, sharedEnv } = launch;
    // The worker would have to load `process` to find this out, and most never need it.
    const hasOptions = execArgv.length > 0 || require('../process/options').hasAnyForEveryThread;
    return thread.startThread(
      'node/worker/thread',
      { ...launch, environmentData, hasOptions, timeZone: getZone() },
      [control, parentPort, ...(sharedEnv ? [sharedEnv.port] : []), ...transferList],
      heapBytesOf(limits?.maxOldGenerationSizeMb),
      (code, ranOutOfMemory) => this.#onExit(code, ranOutOfMemory && outOfMemory()),
      stackBytesOf(limits?.stackSizeMb),
    );
  }

  /** A 'message' listener keeps the parent alive, even after an earlier unref(). */
  #holdLoopWhileHeard() {
    /** @param {string | symbol} type */
    const isUnheardMessage = (type) => type === 'message' && this.listenerCount(type) === 0;
    this.#port.unref();
    this.on('newListener', (type) => isUnheardMessage(type) && this.#port.ref());
    this.on('removeListener', (type) => isUnheardMessage(type) && this.#port.unref());
  }

  /** Made on first use: most workers print nothing, and streams take long to load. */
  get #stdio() {
    if (this.#madeStdio) return this.#madeStdio;
    const stdio = (this.#madeStdio = new (require('./stdio').Stdio)(this.#control));
    for (const name of OUTPUTS) {
      const output = stdio.readable(name, this.#taken[name]);
      if (!this.#taken[name]) stdio.forward(output, loadProcess()[name]);
    }
    if (this.#hasExited) stdio.endAll();
    return stdio;
  }

  /**
   * @param {Port} port
   * @param {any} message
   */
  #onNews(port, message) {
    const wasBusy = busyTime() - this.#busyAtLastNews > SURELY_GONE_MS;
    const outcome = wasBusy ? thread.outcomeOf(this.#id) : undefined;
    if (outcome && outcome.age > SURELY_GONE_MS) {
      this.#catchUp(port, message);
      this.#onExit(outcome.code, outcome.ranOutOfMemory && outOfMemory());
    } else if (port === this.#port) {
      this.emit('message', message);
    } else {
      this.#onControl(message);
    }
    this.#busyAtLastNews = busyTime();
  }

  /**
   * Of a worker that has ended while this thread was busy, Node learns the end first. It then
   * empties both ports in one callback, the program's before its own.
   * @param {Port} port
   * @param {any} first what has been taken from that port already
   */
  #catchUp(port, first) {
    /** @type {(source: typeof port, deliver: (message: any) => void) => void} */
    const drain = (source, deliver) => {
      if (source === port) deliver(first);
      for (let next; (next = receiveMessage(source));) deliver(next.message);
    };
    drain(this.#port, (message) => this.emit('message', message));
    drain(this.#control, (message) => this.#onControl(message));
  }

  /**
   * @param {string} type
   * @param {unknown[]} details
   */
  #emitInScope(type, ...details) {
    const depth = scopes.enter(this.#scope);
    this.emit(type, ...details);
    scopes.leave(depth);
  }

  /** @param {any[]} message */
  #onControl(message) {
    const [kind, detail] = message;
    this.#isOnline = true;
    if (kind === 'online') this.#emitInScope('online');
    else if (kind === 'error') this.#emitInScope('error', require('./thrown').revive(detail));
    else if (kind === 'request') require('./requests').handle(detail);
    else this.#stdio.receive(message);
  }

  /**
   * @param {number} code
   * @param {unknown} failure an error, if the thread could not go on
   */
  #onExit(code, failure) {
    if (this.#hasExited) return;
    this.#hasExited = true;
    workerControls.delete(this.#id);
    this.#port.unref();
    this.#control.unref();
    this.#madeStdio?.endAll();
    if (failure) this.#emitInScope('error', failure);
    this.#emitInScope('exit', code);
    this.#isReferenced = undefined;
    scopes.destroy(this.#scope);
    this.removeAllListeners();
  }

  /** @param {[value: unknown, transfer?: unknown]} args */
  postMessage(...args) {
    if (!this.#hasExited) this.#port.postMessage(...args);
  }

  terminate() {
    if (this.#hasExited) return Promise.resolve();
    this.ref();
    thread.terminate(this.#id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    if (this.#hasExited) return;
    thread.setReferenced(this.#id, (this.#isReferenced = true));
    this.#port.ref();
  }

  unref() {
    if (this.#hasExited) return;
    thread.setReferenced(this.#id, (this.#isReferenced = false));
    this.#port.unref();
  }

  get threadId() {
    return this.#hasExited ? -1 : this.#id;
  }

  get threadName() {
    return this.#hasExited ? null : this.#launch.name;
  }

  get resourceLimits() {
    return this.#hasExited ? {} : { ...this.#launch.resourceLimits };
  }

  get stdin() {
    return this.#launch.hasStdin ? this.#stdio.writable('stdin') : null;
  }

  get stdout() {
    return this.#stdio.readable('stdout');
  }

  get stderr() {
    return this.#stdio.readable('stderr');
  }

  get performance() {
    return {
      eventLoopUtilization: (/** @type {any[]} */ ...earlier) =>
        require('../perf/timing').utilizationOf(
          this.#isOnline ? timesOfWorker(this.#id) : undefined,
          ...earlier,
        ),
    };
  }

  /** @param {NodeJS.CpuUsage} [since] */
  cpuUsage(since) {
    return loadReports().cpuUsage(this, since);
  }

  getHeapStatistics() {
    return loadReports().report(this, 'heapStatistics');
  }

  getHeapSnapshot() {
    return loadReports().refuseProfile(this, 'getHeapSnapshot');
  }

  startCpuProfile() {
    return loadReports().refuseProfile(this, 'startCpuProfile');
  }

  startHeapProfile() {
    return loadReports().refuseProfile(this, 'startHeapProfile');
  }
}

module.exports = { Worker };
