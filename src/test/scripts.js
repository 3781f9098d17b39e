'use strict';
// The commands that a script of package.json comes to.

const { parse } = require('shell-quote');
const process = require('../node/modules/process');

const ASSIGNMENT = /^(\w+)=([^]*)$/;

/** @typedef {{ variables: Record<string, string>, words: string[] }} Command */

/**
 * A pattern for files stays one word.
 * @param {string} line
 * @returns {string[][]} the words of each command
 */
function split(line) {
  /** @type {string[][]} */
  const commands = [[]];
  for (const token of parse(line, process.env)) {
    const words = commands[commands.length - 1];
    if (typeof token === 'string') words.push(token);
    else if ('pattern' in token) words.push(token.pattern);
    else commands.push([]);
  }
  return commands;
}

/**
 * @param {string[]} words
 * @returns {Command}
 */
function takeVariables(words) {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word) && !/^(cross-)?env$/.test(word));
  const before = start < 0 ? words : words.slice(0, start);
  const pairs = before.map((word) => ASSIGNMENT.exec(word)?.slice(1)).filter((pair) => !!pair);
  return { variables: Object.fromEntries(pairs), words: words.slice(before.length) };
}

/**
 * The scripts that a command runs, and the words that it adds to them.
 * @param {string[]} words
 * @param {string[]} names of all scripts
 * @returns {{ called: string[], added: string[] }}
 */
function callsOf(words, names) {
  if (/^(run-[sp]|npm-run-all2?)$/.test(words[0])) {
    const isNamed = (/** @type {string} */ name) =>
      words.some((it) => (it.endsWith('*') ? name.startsWith(it.split('*')[0]) : name === it));
    return { called: names.filter(isNamed), added: [] };
  }
  const manager = words.findIndex((word) => /^(npm|pnpm|yarn|node)$/.test(word));
  const isOwnWord = (/** @type {string} */ word) => /^(-.*|run|run-script)$/.test(word);
  const at = words.findIndex((word, index) => index > manager && !isOwnWord(word));
  const isCall = manager >= 0 && (words[manager] !== 'node' || words.includes('--run'));
  if (!isCall || !names.includes(words[at])) return { called: [], added: [] };
  return { called: [words[at]], added: words.slice(at + 1).filter((word) => word !== '--') };
}

/**
 * In their order, with those of the scripts that it runs in turn.
 * @param {Record<string, unknown>} scripts
 * @param {string} name
 * @returns {Command[]}
 */
function commandsOf({ ...scripts }, name) {
  const line = scripts[name];
  if (typeof line !== 'string') return [];
  delete scripts[name];
  return split(line)
    .map(takeVariables)
    .flatMap((command) => {
      const { called, added } = callsOf(command.words, Object.keys(scripts));
      if (called.length === 0) return [command];
      const inner = called.flatMap((script) => commandsOf(scripts, script));
      inner.at(-1)?.words.push(...added);
      return inner.map((it) => ({ ...it, variables: { ...command.variables, ...it.variables } }));
    });
}

module.exports = { commandsOf };
