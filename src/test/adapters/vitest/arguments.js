'use strict';
// The words that the `test` script gives to `vitest`.

/** Options that take the next word, and the setting that each stands for. */
const WITH_VALUE = new Map([
  ['-c', 'config'],
  ['-r', 'root'],
  ['-t', 'testNamePattern'],
  ...`config root dir mode project workspace environment exclude testNamePattern testTimeout
    hookTimeout maxConcurrency reporter outputFile pool maxWorkers minWorkers bail retry shard`
    .split(/\s+/)
    .map((name) => /** @type {[string, string]} */ ([`--${name}`, name])),
]);

/**
 * `settings` is in the shape of a config's `test`. The other words are parts of files' names.
 * @param {string[]} words
 */
function parseArguments(words) {
  /** @type {Record<string, any>} */
  const settings = {};
  const filters = [];
  const waiting = words.slice(/^(run|watch|dev)$/.test(words[0]) ? 1 : 0);
  for (let word; (word = waiting.shift());) {
    if (!word.startsWith('-')) {
      filters.push(word);
      continue;
    }
    const [flag, ...rest] = word.split('=');
    const option = flag.replace(/(?<=\w)-(\w)/g, (_, letter) => letter.toUpperCase());
    const takesNext =
      WITH_VALUE.has(option) || (option.includes('.') && /^[^-]/.test(waiting[0] ?? ''));
    const text = rest.join('=') || (takesNext && waiting.shift()) || 'true';
    const value = /^(true|false|\d+)$/.test(text) ? JSON.parse(text) : text;
    const path = (WITH_VALUE.get(option) ?? option.slice(2)).split('.');
    const key = /** @type {string} */ (path.pop());
    const parent = path.reduce((outer, name) => (outer[name] = { ...outer[name] }), settings);
    parent[key] = key === 'exclude' || key === 'project' ? [...(parent[key] ?? []), value] : value;
  }
  if (settings.dom) settings.environment = 'happy-dom';
  if (settings.browser === true) settings.browser = { enabled: true };
  return { settings, filters };
}

module.exports = { parseArguments };
