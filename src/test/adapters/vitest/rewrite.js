'use strict';
// From a module to the body of a function, so that its imports can be mocked and its exports spied
// on. As in Vitest, `vi.mock()` and `vi.hoisted()` run first, and the imports next.

const { convert, sucrase } = require('../../../agent/typescript/transform');
const { convertWithDecorators } = require('../../../node/loader/decorators');

/** @import { Output, Token } from '../../../agent/typescript/sucrase' */
/** @typedef {{ start: number, end: number }} Range of tokens */

const types = sucrase.TokenType;

/** The function's parameter has `load` for the imports, `import` and `meta`. */
const HEAD = 'return async (__gyre) => {';

/** The index of `glob` among the tokens of `import.meta.glob`. */
const GLOB_OFFSET = 4;

class Statements {
  /** @type {Range[]} */
  ofVitest = [];
  /** @type {Range[]} */
  hoisted = [];
  /** @type {Range[]} */
  imports = [];
  #text;
  /** @type {Token[]} */
  #tokens = [];

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  /** @param {number} index */
  #textAt(index) {
    const token = this.#tokens[index];
    return token ? this.#text.slice(token.start, token.end) : '';
  }

  /**
   * @param {number} index
   * @param {RegExp} methods
   */
  #callsVi(index, methods) {
    return (
      /^(vi|vitest)$/.test(this.#textAt(index)) &&
      this.#tokens[index + 1].type === types.dot &&
      methods.test(this.#textAt(index + 2))
    );
  }

  /** @param {Range} statement one that begins with `import` or `export` */
  #noteImport(statement) {
    const tokens = this.#tokens.slice(statement.start, statement.end);
    const isList = tokens[1].type === types.braceL || tokens[1].type === types.star;
    if (tokens[0].type === types._export ? !isList : tokens.some(({ type }) => type === types.eq))
      return;
    const source = tokens.findIndex(({ type }) => type === types.string);
    if (source < 0) return;
    const isOfVitest = this.#textAt(statement.start + source).slice(1, -1) === 'vitest';
    (isOfVitest ? this.ofVitest : this.imports).push(statement);
  }

  /**
   * @param {number} index of a call of `vi`
   * @param {Range} statement the one that began most recently
   */
  #noteCall(index, statement) {
    const first =
      this.#tokens[index - 1]?.type === types.name && this.#textAt(index - 1) === 'await'
        ? index - 1
        : index;
    const isDeclared =
      /^(const|let|var)$/.test(this.#textAt(statement.start)) &&
      this.#tokens[first - 1]?.type === types.eq &&
      this.#tokens[index].scopeDepth === this.#tokens[statement.start].scopeDepth;
    const isInside = statement.start < (this.hoisted.at(-1)?.end ?? 0);
    if ((first === statement.start || isDeclared) && !isInside) this.hoisted.push(statement);
  }

  /** @param {number} index of `import` within an expression */
  #replaceImport(index) {
    // `vi.mock(import('./a'))` only names the module, for the sake of its types.
    const before = this.#textAt(index - 1) === 'await' ? index - 1 : index;
    const call = before - ['vi', '.', 'mock', '('].length;
    const isMeta = this.#tokens[index + 1].type === types.dot;
    const isName = call >= 0 && this.#callsVi(call, /^(mock|unmock|doMock|doUnmock)$/);
    this.#tokens[index].replacement = isMeta ? '__gyre' : isName ? '' : '__gyre.import';
    if (
      isMeta &&
      this.#textAt(index + GLOB_OFFSET) === 'glob' &&
      this.#tokens[index].scopeDepth === 0
    ) {
      this.#awaitGlob(index);
    }
  }

  /**
   * An eager glob imports its files before it returns.
   * @param {number} index of the `import` in `import.meta.glob(…)`
   */
  #awaitGlob(index) {
    const rest = this.#tokens.slice(index);
    const close = rest.find(({ type, isType }) => type === types.parenR && !isType);
    if (!close) return;
    rest[0].replacement = '(await __gyre';
    rest[GLOB_OFFSET].replacement = 'globAtTopLevel';
    close.replacement = '))';
  }

  /** @param {Token[]} tokens */
  edit(tokens) {
    this.#tokens = tokens;
    const { _import, _export, dot, name, parenL } = types;
    let statement = { start: 0, end: 0 };
    for (let index = 0; index < tokens.length - 1; index++) {
      const { type, isType, statementEnd } = tokens[index];
      if (statementEnd) statement = { start: index, end: statementEnd };
      if (isType) continue;
      const next = tokens[index + 1].type;
      if (type === name && next === dot && tokens[index - 1]?.type !== dot) {
        if (this.#textAt(index) === 'import') this.#replaceImport(index);
        else if (this.#callsVi(index, /^(mock|unmock|hoisted)$/)) this.#noteCall(index, statement);
      } else if (type === _import && next === parenL) {
        this.#replaceImport(index);
      } else if (statementEnd && (type === _import || type === _export)) {
        this.#noteImport(statement);
      }
    }
  }
}

/** @param {string} code what the transform has made of some imports */
function awaitImports(code) {
  return code.replace(/(^|[\s;])require\((?=['"])/g, '$1await __gyre.load(');
}

/**
 * Each piece begins a line, so that a line has one place in the original.
 * @param {Output} output
 * @param {Statements} statements
 * @returns {Output}
 */
function reorder({ code, tokens, mappings }, { ofVitest, hoisted, imports }) {
  /** @param {number} index */
  const offsetOf = (index) =>
    index === 0
      ? (mappings[0] ?? 0)
      : (mappings[index] ?? code.length) - (tokens[index]?.prefix?.length ?? 0);
  /** @type {Output} */
  const result = {
    code: HEAD + awaitImports(code.slice(0, offsetOf(0))),
    tokens: [],
    mappings: [],
  };

  /**
   * @param {Range} range
   * @param {boolean} isImport
   */
  function add({ start, end }, isImport) {
    const piece = code.slice(offsetOf(start), offsetOf(end));
    const shift = result.code.length + '\n;'.length - offsetOf(start);
    result.code += `\n;${isImport ? awaitImports(piece) : piece}`;
    for (let index = start; index < (isImport ? start + 1 : end); index++) {
      result.tokens.push(tokens[index]);
      result.mappings.push((mappings[index] ?? -Infinity) + shift);
    }
  }

  const moved = [...ofVitest, ...hoisted, ...imports];
  for (const range of moved) add(range, !hoisted.includes(range));
  let start = 0;
  for (const range of moved.sort((a, b) => a.start - b.start)) {
    if (start < range.start) add({ start, end: range.start }, false);
    start = range.end;
  }
  add({ start, end: tokens.length }, false);
  result.code += '\n};';
  return result;
}

/**
 * The body of a CommonJS function, which returns the function that runs the module.
 * @param {string} name
 * @param {string} text
 * @param {import('../../../agent/typescript/transform').CompilerOptions} compilerOptions
 */
function rewrite(name, text, compilerOptions) {
  return convertWithDecorators(name, text, compilerOptions, (source) => {
    const statements = new Statements(source);
    const output = convert(name, source.replace(/^#!/, '//'), {
      compilerOptions,
      commonJs: true,
      editTokens: (tokens) => statements.edit(tokens),
    });
    return reorder(output, statements);
  });
}

module.exports = { rewrite };
