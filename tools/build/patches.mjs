// Gives a file of an npm package with the patches of patches/PACKAGE, in the order of their names.
//   patches.mjs PACKAGE FILE      prints that text, which is what a new patch is made against
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { applyPatch, parsePatch } from 'diff';
import { transformSync } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** These are one long line. Their patches are to the text as esbuild prints it. */
const MINIFIED = ['node-inspect-extracted', 'web-streams-polyfill'];

/**
 * The files that have patches, by their paths within the package.
 * @param {string} name
 * @returns {Map<string, string>}
 */
export function patchedFiles(name) {
  const folder = join('patches', name);
  const patches = existsSync(join(root, folder)) ? readdirSync(join(root, folder)).sort() : [];
  const texts = new Map();
  for (const patch of patches) {
    for (const change of parsePatch(readFileSync(join(root, folder, patch), 'utf8'))) {
      const file = String(change.oldFileName).slice('a/'.length);
      const text = applyPatch(texts.get(file) ?? originalText(name, file), change);
      if (text === false) throw new Error(`${join(folder, patch)} does not apply to ${file}`);
      texts.set(file, text);
    }
  }
  return texts;
}

/**
 * @param {string} name
 * @param {string} file
 */
function originalText(name, file) {
  const text = readFileSync(join(root, 'node_modules', name, file), 'utf8');
  return MINIFIED.includes(name) ? transformSync(text).code : text;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, file] = process.argv.slice(2);
  process.stdout.write(patchedFiles(name).get(file) ?? originalText(name, file));
}
