// The worker: runs one gyre command for each message, in a process of its own.
/** @import { Job, Result } from '../page/runner.js' */
import { Process } from './process.js';

/** @param {MessageEvent<Job & { module: WebAssembly.Module }>} message */
onmessage = async ({ data: { module, words, files, timeLimit } }) => {
  /** @type {Result} */
  const result = { stdout: '', stderr: '', exit: 1 };
  try {
    const process = new Process(module, timeLimit);
    result.exit = await process.run(['gyre', ...words], files);
    result.stdout = decode(process.state.output[1]);
    result.stderr = decode(process.state.output[2]);
    result.stopReason = process.state.stopReason;
  } catch {
    result.stopReason = 'crash'; // the browser has no memory for it
  }
  postMessage(result);
};

/** @param {Uint8Array[]} chunks */
function decode(chunks) {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('') + decoder.decode();
}
