'use strict';
// The outline of CSS: where its rules, declarations and lists begin and end.

/** @typedef {{ value: string, important: boolean }} Declaration */
/** A rule has a `block`; a declaration has none. @typedef {{ head: string, block?: string }} Part */

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.`;
const COMMENTS = new RegExp(String.raw`(${STRING}|url\([^)'"]*\))|/\*.*?(?:\*/|$)`, 'gs');
const SIGNS = new RegExp(String.raw`${STRING}|[(){}[\];,\s]`, 'gs');
const SIGNS_OF_PARTS = new RegExp(String.raw`${STRING}|[(){};]`, 'gs');

/**
 * Calls `visit` for each sign that is outside all strings and brackets, but for the brackets' own.
 * @param {string} text @param {RegExp} signs @param {(sign: string, index: number) => void} visit
 */
function scan(text, signs, visit) {
  let depth = 0;
  for (const { 0: sign, index } of text.matchAll(signs)) {
    if (')]}'.includes(sign) && depth > 0) depth--;
    if (depth === 0) visit(sign, index);
    if ('([{'.includes(sign)) depth++;
  }
}

/** The items of a list. @param {string} text @param {RegExp} separator */
function split(text, separator) {
  const items = [];
  let start = 0;
  scan(text, SIGNS, (sign, index) => {
    if (sign.length > 1 || !separator.test(sign)) return;
    items.push(text.slice(start, index));
    start = index + 1;
  });
  items.push(text.slice(start));
  return items.map((item) => item.trim()).filter(Boolean);
}

/** The rules and declarations of a sheet or a block. @param {string} source */
function partsOf(source) {
  const text = `${source.includes('/*') ? source.replace(COMMENTS, '$1') : source};`;
  /** @type {Part[]} */
  const parts = [];
  let [start, opening] = [0, 0];
  scan(text, SIGNS_OF_PARTS, (sign, index) => {
    if (sign === '{') opening = index;
    if (sign !== ';' && sign !== '}') return;
    const head = text.slice(start, sign === ';' ? index : opening).trim();
    if (head) parts.push(sign === ';' ? { head } : { head, block: text.slice(opening + 1, index) });
    start = index + 1;
  });
  return parts;
}

/** @param {string} name */
const propertyName = (name) => (name.startsWith('--') ? name : name.toLowerCase());

/** @param {Part[]} parts */
function declarationsOf(parts) {
  /** @type {Map<string, Declaration>} */
  const declarations = new Map();
  for (const { head, block } of parts) {
    const [, name, value, priority] =
      /^([\w-]+)\s*:\s*(.*?)\s*(!\s*important)?$/is.exec(head) ?? [];
    if (!value || block !== undefined) continue;
    if (declarations.get(propertyName(name))?.important && !priority) continue;
    declarations.delete(propertyName(name));
    declarations.set(propertyName(name), { value, important: Boolean(priority) });
  }
  return declarations;
}

module.exports = { split, partsOf, propertyName, declarationsOf };
