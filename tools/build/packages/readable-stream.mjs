// readable-stream, on gyre's own modules in place of its shims, and corrected to Node 26.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corrections } from './readable-stream/corrections.mjs';
import { withPlainFlags } from './readable-stream/flags.mjs';

export const builtins = {
  '../shims/process': 'node/modules/process',
  '../validators': 'agent/validate',
  '../../ours/errors': 'node/stream/errors',
  './ours/errors': 'node/stream/errors',
  '../../ours/util': 'node/stream/support',
  './ours/util': 'node/stream/support',
  'string_decoder/': 'node/modules/string_decoder',
};

/** Lines that only cost time: logging, and loading globals before they are needed. */
const WASTE = /^ *debug\(.*\)$|^const (AbortController|Blob) = globalThis\..*$/gm;

/**
 * Matches `code` however it is wrapped.
 * @param {string} code
 */
function patternOf(code) {
  return new RegExp(code.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+'), 'g');
}

/** @param {string} path */
function corrected(path) {
  let text = readFileSync(path, 'utf8').replace(WASTE, '');
  for (const { rule, changes } of corrections[basename(path, '.js')] ?? []) {
    for (const [before, after] of changes) {
      const pattern = patternOf(before);
      if (!pattern.test(text)) throw new Error(`${path} no longer fits the correction "${rule}"`);
      text = text.replace(pattern, after);
    }
  }
  return basename(path) === 'readable.js' ? withPlainFlags(text) : text;
}

/** @type {import('esbuild').BuildOptions} */
export const options = {
  // The package's main file would ask for the host's `stream`.
  alias: {
    'readable-stream': fileURLToPath(
      new URL('../../../node_modules/readable-stream/lib/stream.js', import.meta.url),
    ),
  },
  plugins: [
    {
      name: 'corrections',
      setup(bundler) {
        bundler.onLoad({ filter: /\.js$/ }, ({ path }) => ({ contents: corrected(path) }));
      },
    },
  ],
};
