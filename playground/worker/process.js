// One instance of gyre's WebAssembly, and all that it can reach: see playground/wasm/host.h.
import { Threads, suspending } from './threads.js';

const OUTPUT_LIMIT = 32 * 1024 * 1024;
const RANDOM_LIMIT = 65536; // of getRandomValues()
const HOST_TIMED_OUT = -1;
const HOST_CRASHED = -2;
const WASI_NO_SUCH_FILE = 44;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Table} __indirect_function_table
 * @property {() => void} __wasm_call_ctors
 * @property {(size: number) => number} malloc
 * @property {(command: number) => void} playground_main
 * @property {() => number} emscripten_stack_get_current
 * @property {(pointer: number) => void} _emscripten_stack_restore
 */

/** @typedef {'time' | 'stuck' | 'output' | 'stack' | 'crash'} StopReason */

/** Thrown through the WebAssembly, to end the process. */
class Exit {
  /** @param {number} code */
  constructor(code) {
    this.code = code;
  }
}

/** What a process has besides its memory. A fork gets its own. */
class State {
  /** @type {StopReason | undefined} */
  stopReason;
  /** @type {Record<number, Uint8Array<ArrayBuffer>[]>} by descriptor */
  output = { 1: [], 2: [] };
  outputSize = 0;
  threads = new Threads(() => {
    if (this.stopReason) throw new Exit(1);
    this.stopReason = 'stuck';
  });

  /** @param {number} timeLimit in milliseconds */
  constructor(timeLimit) {
    this.deadline = performance.now() + timeLimit;
  }
}

export class Process {
  /** That of the fork, while one runs. */
  state;
  /** @type {State | undefined} */
  #lastFork;
  /** @type {Map<number, number>} the sizes of the shared blocks, by address */
  #shared = new Map();
  #exports;

  /**
   * @param {WebAssembly.Module} module
   * @param {number} timeLimit in milliseconds
   */
  constructor(module, timeLimit) {
    this.state = new State(timeLimit);
    const imports = linkImports(module, { ...this.#hostImports(), ...this.#libcImports() });
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
  }

  /**
   * Runs the gyre command in a folder that holds these files, and gives its exit code.
   * @param {string[]} words
   * @param {[path: string, text: string][]} files
   */
  run(words, files) {
    this.#exports.__wasm_call_ctors();
    // The GivenFile and the Command of playground/wasm/command.c.
    const given = files.flatMap(([path, text]) => {
      const contents = new TextEncoder().encode(text);
      return [this.#putString(path), this.#put(contents), contents.length];
    });
    const strings = words.map((word) => this.#putString(word));
    const fields = [this.#putNumbers(given), files.length, words.length];
    const command = this.#putNumbers([...fields, ...strings, 0]);
    return this.#runMain(this.#exports.playground_main, command);
  }

  /**
   * @param {(argument: number) => void} main
   * @param {number} argument
   */
  async #runMain(main, argument) {
    const ending = await this.state.threads.runUntilThrow(main, argument);
    if (ending instanceof Exit) return ending.code;
    this.state.stopReason ??= ending instanceof RangeError ? 'stack' : 'crash';
    this.state.output[2].push(new TextEncoder().encode(`${ending}\n`));
    return 1;
  }

  #bytes(address = 0, size = this.#exports.memory.buffer.byteLength) {
    return new Uint8Array(this.#exports.memory.buffer, address, size);
  }

  /** @param {Uint8Array} bytes */
  #put(bytes) {
    const address = this.#exports.malloc(bytes.length + 1);
    if (!address) throw new Error('out of memory');
    this.#bytes().set(bytes, address);
    return address;
  }

  /** @param {number[]} numbers */
  #putNumbers(numbers) {
    return this.#put(new Uint8Array(Uint32Array.from(numbers).buffer));
  }

  /** @param {string} text */
  #putString(text) {
    return this.#put(new TextEncoder().encode(`${text}\0`));
  }

  /**
   * @param {number} descriptor
   * @param {number} address
   * @param {number} size
   */
  #write(descriptor, address, size) {
    this.state.outputSize += size;
    if (this.state.outputSize > OUTPUT_LIMIT) {
      this.state.stopReason = 'output';
      throw new Exit(1);
    }
    this.state.output[descriptor].push(this.#bytes(address, size).slice());
  }

  /**
   * Copies of all that is not shared, by address.
   * @param {number} heapEnd
   */
  #savePrivateMemory(heapEnd) {
    /** @type {Map<number, Uint8Array>} */
    const saved = new Map();
    let start = 0;
    for (const [address, size] of [...this.#shared, [heapEnd, 0]].sort(([a], [b]) => a - b)) {
      saved.set(start, this.#bytes(start, address - start).slice());
      start = address + size;
    }
    return saved;
  }

  /**
   * The fork runs in this very memory, which is put back afterwards. So the shared blocks, which
   * are large and mostly empty, are never copied.
   * @param {number} main an index in the table of functions
   * @param {number} argument
   * @param {number} heapEnd
   * @param {number} timeLimit
   */
  #fork(main, argument, heapEnd, timeLimit) {
    const { state } = this;
    const shared = new Map(this.#shared);
    const memory = this.#savePrivateMemory(heapEnd);
    const stackTop = this.#exports.emscripten_stack_get_current();
    const fork = (this.state = this.#lastFork = new State(timeLimit));
    /** @param {unknown} ending */
    const finish = (ending) => {
      this.state = state;
      this.#shared = shared;
      for (const [address, bytes] of memory) this.#bytes().set(bytes, address);
      this.#exports._emscripten_stack_restore(stackTop);
      if (fork.stopReason) return HOST_TIMED_OUT;
      return ending instanceof Exit ? ending.code : HOST_CRASHED;
    };
    const run = this.#exports.__indirect_function_table.get(main);
    const ending = fork.threads.runUntilThrow(run, argument);
    return ending instanceof Promise ? ending.then(finish) : finish(ending);
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #hostImports() {
    return {
      host_monotonic_time: () => performance.now(),
      host_date: () => Date.now(),
      host_random: (address, size) => {
        for (let done = 0; done < size; done += RANDOM_LIMIT) {
          crypto.getRandomValues(this.#bytes(address + done, Math.min(size - done, RANDOM_LIMIT)));
        }
      },
      host_write: (descriptor, address, size) => this.#write(descriptor, address, size),
      host_exit: exit,
      host_must_stop: () => {
        if (performance.now() > this.state.deadline) this.state.stopReason ??= 'time';
        return this.state.stopReason !== undefined;
      },
      host_start_thread: (run, argument, stackTop) =>
        this.state.threads.start(this.#exports.__indirect_function_table.get(run), argument, () =>
          this.#exports._emscripten_stack_restore(stackTop),
        ),
      host_wait: suspending((key, timeout) => {
        const timeLeft = Math.max(0, this.state.deadline - performance.now());
        return this.state.threads.wait(
          key,
          timeout === Infinity ? timeout : Math.min(timeout, timeLeft),
        );
      }),
      host_wake: (key) => this.state.threads.wake(key),
      host_fork: suspending((main, argument, heapEnd, timeLimit) =>
        this.#fork(main, argument, heapEnd, timeLimit),
      ),
      host_forked_output: (descriptor, address) => {
        let size = 0;
        for (const chunk of this.#lastFork?.output[descriptor] ?? []) {
          if (address) this.#bytes().set(chunk, address + size);
          size += chunk.length;
        }
        return size;
      },
      host_share: (address, size) =>
        size ? this.#shared.set(address, size) : this.#shared.delete(address),
    };
  }

  /**
   * What Emscripten's C library calls: there is output, but no file, environment or user.
   * @returns {Record<string, (...numbers: number[]) => unknown>}
   */
  #libcImports() {
    /** @type {(address: number, count: number) => Uint32Array} */
    const words = (address, count) => new Uint32Array(this.#exports.memory.buffer, address, count);
    return {
      proc_exit: exit,
      fd_write: (descriptor, vectors, count, written) => {
        words(written, 1)[0] = 0;
        for (let index = 0; index < count; index++) {
          const [address, size] = words(vectors + 8 * index, 2);
          this.#write(descriptor, address, size);
          words(written, 1)[0] += size;
        }
      },
      clock_time_get: (_clock, _precision, address) => {
        const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
        new DataView(this.#exports.memory.buffer).setBigUint64(address, nanoseconds, true);
      },
      emscripten_date_now: () => Date.now(),
      environ_sizes_get: (count, size) => (words(count, 1)[0] = words(size, 1)[0] = 0),
      environ_get: () => 0,
      __syscall_openat: () => -WASI_NO_SUCH_FILE,
      __syscall_geteuid32: () => 0,
      __syscall_getegid32: () => 0,
      __syscall_getgroups32: () => 0,
    };
  }
}

/** @param {number} code */
function exit(code) {
  throw new Exit(code & 0xff);
}

/**
 * The C library imports more than gyre ever has it call.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.ModuleImports} known
 */
function linkImports(module, known) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const missing = () => {
      throw new Error(`gyre called ${name}`);
    };
    (imports[group] ??= {})[name] = known[name] ?? missing;
  }
  return imports;
}
