'use strict';
// RegExp.$1 and its kin. Every method that matches goes through `exec` once that is replaced,
// which is slower: so this is loaded only for a program that mentions them.

const nativeExec = RegExp.prototype.exec;

let last = { groups: [''], input: '', index: 0 };

/**
 * @this {RegExp}
 * @param {string} text
 */
RegExp.prototype.exec = function exec(text) {
  const match = nativeExec.call(this, text);
  if (match) last = { groups: match.slice(), input: match.input, index: match.index };
  return match;
};

/**
 * @param {string[]} names
 * @param {() => string | undefined} read
 */
function define(names, read) {
  for (const name of names) {
    Object.defineProperty(RegExp, name, { get: () => read() ?? '', set() {}, configurable: true });
  }
}

define(['input', '$_'], () => last.input);
define(['lastMatch', '$&'], () => last.groups[0]);
define(['lastParen', '$+'], () => last.groups.slice(1).at(-1));
define(['leftContext', '$`'], () => last.input.slice(0, last.index));
define(['rightContext', "$'"], () => last.input.slice(last.index + last.groups[0].length));
for (let group = 1; group <= 9; group++) define([`$${group}`], () => last.groups[group]);
