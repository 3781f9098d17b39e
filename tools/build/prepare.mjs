import { rewrite as rewriteForAwait } from '../../src/engine/repairs/for_await_rewrite.js';

const ASYNC_GENERATOR = /\basync\s*(function\s*)?\*/;

/**
 * Applies to a built-in module the repairs that users' code gets at load.
 * @param {string} text
 */
export function prepare(text) {
  const repaired = rewriteForAwait(text, 'commonjs');
  if (!ASYNC_GENERATOR.test(text)) return repaired;
  return `${repaired}\nrequire('engine/repairs/async_generators');`;
}
