// Runs gyre commands in a worker, and ends the worker if one does not come back.
/** @import { StopReason } from '../worker/process.js' */
import { byId } from '../../viewer/dom.js';
import { embedded } from './embedded.js';

/** How long after its time limit a command may take to stop by itself, in milliseconds. */
const GRACE = 3000;

/**
 * @typedef {object} Job
 * @property {string[]} words what follows `gyre` on a command line
 * @property {[path: string, text: string][]} files
 * @property {number} timeLimit in milliseconds
 */

/** @typedef {{ stdout: string, stderr: string, exit: number, stopReason?: StopReason }} Result */

async function compile() {
  const characters = atob(byId('wasm').textContent);
  // Uint8Array.from() would take ten times as long.
  const packed = new Uint8Array(characters.length);
  for (let index = 0; index < packed.length; index++) packed[index] = characters.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  const headers = { 'content-type': 'application/wasm' };
  return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
}

const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([embedded.worker], { type: 'text/javascript' }));

export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {((reason: StopReason) => void) | undefined} while a job runs */
  #abort;

  /**
   * Runs it after the earlier ones.
   * @param {Job} job
   * @returns {Promise<Result>}
   */
  run(job) {
    this.#worker ??= new Worker(workerAddress); // the first starts while gyre is compiled
    const result = Promise.all([compiled, this.#queue]).then(([module]) =>
      this.#runNow(job, module),
    );
    this.#queue = result;
    return result;
  }

  /** Ends the job that is running, if there is one. */
  cancel() {
    this.#abort?.('time');
  }

  /**
   * @param {Job} job
   * @param {WebAssembly.Module} module
   * @returns {Promise<Result>}
   */
  #runNow(job, module) {
    const worker = (this.#worker ??= new Worker(workerAddress));
    return new Promise((resolve) => {
      /** @param {Result} result */
      const finish = (result) => {
        clearTimeout(timer);
        this.#abort = undefined;
        resolve(result);
      };
      /** @param {StopReason} stopReason */
      const abort = (stopReason) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.#worker = undefined;
        finish({ stdout: '', stderr: '', exit: 1, stopReason });
      };
      const timer = setTimeout(abort, job.timeLimit + GRACE, 'time');
      this.#abort = abort;
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = () => abort('crash');
      worker.postMessage({ ...job, module });
    });
  }
}
