'use strict';
// Adds calls of the hooks in hooks.c to a source. It only inserts, and never a line break:
//
//   async function f(a) {       async function f(a) { const frame = enterAsync(…, a);
//     await g(a);                 resume(frame, await awaiting(frame, g(a, ...call(frame, …))));
//   }                           }
//
// Nothing marks a function's end. QuickJS counts references, so `frame` is finalized at the moment
// that the function returns or throws; and a `try` around the body would change what it declares.

// @ts-expect-error It is an ES module, which the bundler turns into CommonJS.
const { MagicString } = require('magic-string');
const { inserted, parse } = require('../../../engine/repairs/rewrite');
const { callName, definitionName } = require('./names');
const { Scope } = require('./scope');
const { countWhile } = require('./sorted');

/** @import * as ast from 'acorn' */
/** @import { SourceKind } from '../../../engine/repairs/rewrite' */

/**
 * @typedef {object} Options
 * @property {SourceKind} kind
 * @property {string} name of the file's own frame
 * @property {number} id of the source, in the trace
 * @property {number} firstLine
 * @property {boolean} values
 */

/**
 * The function whose own code is being visited. There is none for a default value of a parameter
 * or a class's field: they run outside any frame, and a closure over one would keep it alive.
 * @typedef {{ frame: string, suspends: boolean, scope: Scope }} Place
 */

const HOOKS = '__gyre';
const FRAME = '__gyreFrame';
const PASSES_VALUE_ON = new Set([
  'ParenthesizedExpression',
  'ConditionalExpression',
  'LogicalExpression',
  'SequenceExpression',
  'ChainExpression',
]);

class Instrumenter {
  #code;
  #options;
  #impliedSemicolons;
  #lineBreaks;
  /** @type {ast.AnyNode[]} */
  #path = [];

  /**
   * @param {string} text
   * @param {Set<number>} impliedSemicolons
   * @param {Options} options
   */
  constructor(text, impliedSemicolons, options) {
    this.#code = new MagicString(text);
    this.#options = options;
    this.#impliedSemicolons = impliedSemicolons;
    this.#lineBreaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  }

  /** @param {ast.Program} program */
  run(program) {
    const { kind, name, id } = this.#options;
    const frame = kind === 'commonjs' ? FRAME : `${HOOKS}[${id}]`;
    const scope = new Scope();
    const enter = this.#enter('enterFile', name, 0, scope);
    const end = program.body.at(-1)?.end ?? 0;
    // A script's variable would outlive it. `var {}` declares nothing, and has no completion value.
    this.#begin(
      program.body,
      end,
      `${kind === 'commonjs' ? 'let' : 'var {} ='} ${frame} = ${enter}`,
    );
    this.#code.appendLeft(end, inserted(`;var {} = ${frame} = 0;`));
    scope.declareLexical(program.body);
    this.#path.push(program);
    this.#visitChildren(program, { frame, suspends: kind === 'module', scope });
    return this.#code.toString();
  }

  /** @param {number} offset */
  #lineAt(offset) {
    return this.#options.firstLine + countWhile(this.#lineBreaks, (at) => at < offset);
  }

  /**
   * Nodes are visited from the outside in, so later additions go inside earlier ones.
   * @param {ast.Node} node
   * @param {string} before
   * @param {string} after
   */
  #wrap(node, before, after) {
    this.#code.appendRight(node.start, inserted(before));
    this.#code.prependLeft(node.end, inserted(after));
  }

  /**
   * Adds a first statement, after the directives.
   * @param {ast.AnyNode[]} statements
   * @param {number} end where it goes if there are only directives
   * @param {string} statement
   */
  #begin(statements, end, statement) {
    const first = statements.find((node) => !('directive' in node));
    this.#code.appendLeft(first?.start ?? end, inserted(`;${statement};`));
  }

  /**
   * The last arguments of a hook: `, "a,b", a, b`.
   * @param {Scope} scope
   * @param {number} offset
   */
  #variables(scope, offset) {
    if (!this.#options.values) return '';
    const names = scope.readableAt(offset);
    return `, ${[`"${names}"`, ...names].join(', ')}`;
  }

  /**
   * @param {string} hook
   * @param {string} name
   * @param {number} offset
   * @param {Scope} parameters
   */
  #enter(hook, name, offset, parameters) {
    const site = `${this.#options.id}, ${this.#lineAt(offset)}, ${quoted(name)}`;
    return `${HOOKS}.${hook}(${site}${this.#variables(parameters, offset)})`;
  }

  /**
   * @param {ast.AnyNode} node
   * @param {Place | undefined} place
   */
  #visit(node, place) {
    this.#path.push(node);
    switch (node.type) {
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        this.#visitFunction(node);
        break;
      case 'PropertyDefinition':
        this.#visit(node.key, place);
        if (node.value) this.#visit(node.value, undefined);
        break;
      case 'StaticBlock':
        this.#visitChildren(node, undefined);
        break;
      case 'WithStatement':
        // Its object would see every hook being looked up.
        this.#visit(node.object, place);
        break;
      default:
        if (place) this.#addHooks(node, place);
        this.#visitChildren(node, place && enterScope(node, place));
    }
    this.#path.pop();
  }

  /**
   * @param {ast.AnyNode} node
   * @param {Place | undefined} place
   */
  #visitChildren(node, place) {
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) {
        for (const child of value) if (child) this.#visit(child, place);
      } else if (typeof value?.type === 'string') {
        this.#visit(value, place);
      }
    }
  }

  /** @param {ast.Function} node */
  #visitFunction(node) {
    const scope = new Scope();
    for (const parameter of node.params) {
      scope.declare(parameter, 0);
      this.#visit(parameter, undefined);
    }
    const hook = node.generator ? 'enterGenerator' : node.async ? 'enterAsync' : 'enter';
    const enter = this.#enter(hook, definitionName(this.#path), node.start, scope);
    if (hasOwnThis(this.#path)) scope.declareName('this', 0);
    const statement = `const ${FRAME} = ${enter}`;
    if (node.body.type === 'BlockStatement') this.#begin(node.body.body, node.end - 1, statement);
    else this.#wrap(node.body, `{${statement}; return `, '}');
    this.#visit(node.body, { frame: FRAME, suspends: node.async || node.generator, scope });
  }

  /**
   * @param {ast.AnyNode} node
   * @param {Place} place
   */
  #addHooks(node, place) {
    switch (node.type) {
      case 'CallExpression':
      case 'NewExpression':
        return this.#hookCall(node, place);
      case 'AwaitExpression':
        return this.#hookSuspension(node, 'awaiting', place);
      case 'YieldExpression':
        return this.#hookSuspension(node, node.delegate ? 'delegating' : 'yielding', place);
      case 'ForOfStatement':
        return node.await ? this.#hookForAwait(node, place) : undefined;
      case 'TryStatement':
        return place.suspends ? this.#hookHandlers(node, place) : undefined;
      default:
        return undefined;
    }
  }

  /**
   * The hook is a last argument that spreads to nothing, so it runs just before the call.
   * @param {ast.CallExpression | ast.NewExpression} node
   * @param {Place} place
   */
  #hookCall(node, { frame, scope }) {
    const site = `${frame}, ${this.#lineAt(node.callee.end)}, ${quoted(callName(node))}`;
    const details = `${site}${this.#variables(scope, node.start)}`;
    const hook = `...${HOOKS}.call(${details})`;
    const operand = returnedOperand(this.#path);
    const last = node.arguments.at(-1);
    if (operand) this.#wrap(operand, `${HOOKS}.callAfter(`, `, ${details})`);
    else if (last) this.#code.prependLeft(last.end, inserted(`, ${hook}`));
    else if (node.end > node.callee.end) this.#code.prependLeft(node.end - 1, inserted(hook));
  }

  /**
   * @param {ast.AwaitExpression | ast.YieldExpression} node
   * @param {string} hook
   * @param {Place} place
   */
  #hookSuspension(node, hook, { frame }) {
    const site = `${frame}, ${this.#lineAt(node.start)}`;
    // A next line that begins with `(` could not continue `yield`, but would continue a call.
    const close = this.#impliedSemicolons.delete(node.end) ? ');' : ')';
    const suspend = `${HOOKS}.${hook}(${site}, `;
    const after = node.argument ? close : `${suspend}void 0)${close}`;
    // The repair of `for (x of yield y)` needs the loop's head as it was. A later hook resumes.
    const parent = this.#path[this.#path.length - 2];
    const isIterable = parent.type === 'ForOfStatement' && parent.right === node;
    if (!isIterable || hook === 'awaiting') this.#wrap(node, `${HOOKS}.resume(${site}, `, after);
    if (node.argument) this.#wrap(node.argument, suspend, ')');
  }

  /**
   * @param {ast.ForOfStatement} node
   * @param {Place} place
   */
  #hookForAwait(node, { frame }) {
    const site = `${frame}, ${this.#lineAt(node.start)}`;
    const resume = `${HOOKS}.resume(${site});`;
    let labelled = this.#path.length - 1;
    while (this.#path[labelled - 1].type === 'LabeledStatement') labelled--;
    this.#wrap(this.#path[labelled], '{', `${resume}}`);
    this.#wrap(node.right, `${HOOKS}.iterating(${site}, `, ')');
    const again = `} finally { ${HOOKS}.iterating(${site}); } }`;
    this.#wrap(node.body, `{ ${resume} try {`, again);
  }

  /**
   * A rejected `await` comes back in a handler, and skips the hook around it.
   * @param {ast.TryStatement} node
   * @param {Place} place
   */
  #hookHandlers(node, { frame }) {
    for (const block of [node.handler?.body, node.finalizer]) {
      if (!block) continue;
      const resume = `${HOOKS}.resume(${frame}, ${this.#lineAt(block.start)});`;
      this.#code.appendLeft(block.start + 1, inserted(resume));
    }
  }
}

/**
 * QuickJS gives a returned call the line of its `return`, but not if it spreads. So there the hook
 * goes around what is evaluated last, if that can be done.
 * @param {ast.AnyNode[]} path a call's ancestors, and last itself
 */
function returnedOperand(path) {
  const call = path[path.length - 1];
  const statement = path.findLast((node) => node !== call && !PASSES_VALUE_ON.has(node.type));
  if (call.type !== 'CallExpression' || statement?.type !== 'ReturnStatement') return undefined;
  const last = call.arguments.at(-1);
  if (last) return last.type === 'SpreadElement' ? undefined : last;
  const { callee } = call;
  const isOptional = path[path.length - 2].type === 'ChainExpression';
  if (isOptional || callee.type !== 'MemberExpression') return undefined;
  return callee.object.type === 'Super' ? undefined : callee.object;
}

/**
 * Whether it is a method, and `this` can be read all through it: not so before `super()`.
 * @param {ast.AnyNode[]} path a function's ancestors, and last itself
 */
function hasOwnThis(path) {
  const [node, member, , owner] = path.slice(-4).reverse();
  if (!('value' in member) || member.value !== node) return false;
  if (member.type === 'Property') return member.method || member.kind !== 'init';
  if (member.type !== 'MethodDefinition') return false;
  return member.kind !== 'constructor' || !('superClass' in owner && owner.superClass);
}

/**
 * A string literal with nothing in it that could be taken for a line break.
 * @param {string} text
 */
function quoted(text) {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, ' ');
}

/**
 * The place of a node's children.
 * @param {ast.AnyNode} node
 * @param {Place} place
 * @returns {Place}
 */
function enterScope(node, place) {
  const scope = place.scope.inside(node);
  return scope === place.scope ? place : { ...place, scope };
}

/**
 * The instrumented text; `undefined` if it cannot be parsed.
 * @param {string} text
 * @param {SourceKind} kind
 * @param {string} name
 * @param {number} id
 * @param {number} firstLine
 * @param {boolean} values
 */
function instrument(text, kind, name, id, firstLine, values) {
  const options = { kind, name, id, firstLine, values };
  /** @type {Set<number>} */
  const impliedSemicolons = new Set();
  const program = parse(text, kind, {
    preserveParens: true,
    onInsertedSemicolon: (offset) => impliedSemicolons.add(offset),
  });
  return program && new Instrumenter(text, impliedSemicolons, options).run(program);
}

module.exports = { instrument };
