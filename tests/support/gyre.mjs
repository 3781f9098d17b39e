// Runs the built program, as a user would. GYRE names another build.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const gyrePath = resolve(root, process.env.GYRE ?? 'build/gyre');

// Only there to end a test that hangs.
const TIME_LIMIT = 120_000;

/** The child, with a `result` that resolves to {stdout, stderr, code, signal}. */
export function startGyre(args, { input, cwd, env, detached, program = gyrePath } = {}) {
  const child = spawn(program, args, {
    cwd,
    detached,
    env: { ...process.env, ...env },
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    timeout: TIME_LIMIT,
    killSignal: 'SIGKILL',
  });
  child.stdin?.on('error', () => {}).end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  child.result = new Promise((settle, fail) => {
    child.on('error', fail).on('close', (code, signal) => settle({ ...output, code, signal }));
  });
  return child;
}

export function gyre(args, options) {
  return startGyre(args, options).result;
}

function makeFolder(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gyre-test-')));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A folder with these files (name to content), removed when test `t` ends. */
export function scratchFolder(t, files = {}) {
  const folder = makeFolder(files);
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs `text` as the file `name`, beside `files`. `args` go before the name, `after` after it. */
export async function runScript(text, options = {}) {
  const { args = [], after = [], name = 'main.js', files = {}, ...rest } = options;
  const cwd = makeFolder({ ...files, [name]: text });
  try {
    return await gyre([...args, name, ...after], { cwd, ...rest });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
