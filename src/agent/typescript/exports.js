'use strict';
// The exports of a module that becomes CommonJS. The package assigns each where it is declared,
// which is too late in a cycle, and misses some. Here they are getters from the start.

/** @import { Sucrase, Token } from './sucrase' */

/** Assigning to an export, as tests do, makes it a plain property. */
const HELPER =
  'Object.defineProperty(exports, "__esModule", { value: true }); ' +
  'function __gyre_export(name, get) { const shape = { enumerable: true, configurable: true }; ' +
  'const set = (value) => Object.defineProperty(exports, name, { ...shape, value, writable: true }); ' +
  'Object.defineProperty(exports, name, { ...shape, get, set }); }';

/**
 * Erases the `export` of the module's own declarations, and adds code that exports them.
 * @param {Sucrase} sucrase
 * @param {string} text
 * @param {Token[]} tokens
 */
function liftExports({ TokenType: types, isDeclaration }, text, tokens) {
  /** @param {Token} token */
  const textOf = (token) => text.slice(token.start, token.end);
  /** @param {Token} token a name or a string */
  const quoted = (token) => (token.type === types.string ? textOf(token) : `"${textOf(token)}"`);
  /** @param {Token[]} range */
  const declaredIn = (range) =>
    range.filter((each) => each.scopeDepth === 0 && isDeclaration(each) && !each.isType);
  /** @type {Set<string> | undefined} */
  let declared;
  let [before, after] = ['', ''];

  /**
   * @param {string} name in quotes
   * @param {Token} local
   * @param {boolean} mayChange if not, it ends as a plain property, which any tool can stub
   */
  function lift(name, local, mayChange) {
    before += ` __gyre_export(${name}, () => ${textOf(local)});`;
    after += `${mayChange ? '0 && ' : ''}(exports[${name}] = ${textOf(local)});`;
  }

  /** @param {Token[]} range */
  function erase(range) {
    for (const token of range) Object.assign(token, { type: types._declare, replacement: '' });
  }

  /** @param {Token[]} statement `export { a, b as c }`, with or without `from` */
  function liftList(statement) {
    const close = statement.findIndex((token) => token.type === types.braceR);
    /** @type {Token[][]} */
    const items = [[]];
    for (const token of statement.slice(2, close)) {
      if (token.type === types.comma) items.push([]);
      else items[items.length - 1].push(token);
    }
    // With `type` before it, an item has two tokens or four.
    const pairs = items
      .filter((item) => item.length % 2)
      .map((item) => [item[0], item[item.length - 1]]);
    declared ??= new Set(declaredIn(tokens).map(textOf));
    const isOwn =
      statement.length <= close + 2 && pairs.every(([local]) => declared?.has(textOf(local)));
    for (const [local, name] of pairs) {
      if (isOwn) lift(quoted(name), local, true);
      else after += `0 && (exports[${quoted(name)}] = 0);`;
    }
    if (isOwn) erase(statement);
  }

  /** @param {Token[]} statement */
  function liftStatement(statement) {
    const { type } = statement[1];
    if (type === types.braceL) return liftList(statement);
    // Code after `0 &&` never runs. It is there for the lexer that finds the names which `import` may ask for.
    if (type === types.star && statement[3].type === types.string) {
      after += `0 && __exportStar(require (${textOf(statement[3])}));`;
    }
    const names = declaredIn(statement);
    const isDefault = type === types._default;
    for (const name of names) {
      lift(
        isDefault ? '"default"' : quoted(name),
        name,
        type === types._let || type === types._var,
      );
    }
    if (names.length > 0) erase(statement.slice(0, isDefault ? 2 : 1));
  }

  let hasExports = false;
  for (let index = 0; index < tokens.length; index = tokens[index].statementEnd ?? index + 1) {
    const { type, isType, statementEnd } = tokens[index];
    if (type !== types._export || isType || tokens[index + 1].type === types.eq) continue;
    hasExports = true;
    liftStatement(tokens.slice(index, statementEnd));
  }
  if (!hasExports) return;
  tokens[0].prefix = HELPER + before;
  tokens[tokens.length - 1].prefix = `\n;${after}`;
}

module.exports = { liftExports };
