'use strict';
// Which of a function's variables can be read at a given place. Reading one before its declaration
// has run would throw, so each has the range of the text in which it is sure to be initialised.

const { countWhile } = require('./sorted');

/** @import { AnyNode, Pattern, VariableDeclaration } from 'acorn' */

const MAX_VARIABLES = 16;
// The compiler searches a scope from end to end for each name that is read.
const MAX_SHOWN_SCOPE = 1000;
const SCOPE_NODES = new Set([
  'BlockStatement',
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
  'SwitchStatement',
  'CatchClause',
  'ClassExpression',
]);

/**
 * @param {Pattern | null | undefined} pattern
 * @returns {string[]}
 */
function boundNames(pattern) {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => boundNames('value' in part ? part.value : part));
    default:
      return [];
  }
}

class Scope {
  /** @type {Set<string>} */
  #names = new Set();
  /** @type {{ name: string, from: number, to: number }[]} Those to show, by `from`. */
  #variables = [];
  #parent;

  /** @param {Scope} [parent] of the same function */
  constructor(parent) {
    this.#parent = parent;
  }

  /**
   * @param {Pattern | null | undefined} pattern
   * @param {number} from
   */
  declare(pattern, from, to = Infinity) {
    for (const name of boundNames(pattern)) this.declareName(name, from, to);
  }

  /**
   * @param {string} name
   * @param {number} from
   */
  declareName(name, from, to = Infinity) {
    if (this.#names.has(name)) return;
    this.#names.add(name);
    this.#variables.splice(this.#countDeclaredAt(from), 0, { name, from, to });
  }

  /** @param {number} offset */
  #countDeclaredAt(offset) {
    return countWhile(this.#variables, ({ from }) => from <= offset);
  }

  /**
   * Declares a name that is never shown, but hides an outer one.
   * @param {Pattern | null | undefined} pattern
   */
  #shadow(pattern) {
    for (const name of boundNames(pattern)) this.#names.add(name);
  }

  /**
   * Declares what these statements bind in their own block.
   * @param {AnyNode[]} statements
   */
  declareLexical(statements, to = Infinity) {
    for (const statement of statements) {
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (node?.type === 'VariableDeclaration' && node.kind !== 'var') {
        for (const { id, end } of node.declarations) this.declare(id, end, to);
      } else if (node?.type === 'FunctionDeclaration' || node?.type === 'ClassDeclaration') {
        this.#shadow(node.id);
      }
    }
  }

  /**
   * A `var` belongs to the function, and is worth showing from its declaration on.
   * @param {VariableDeclaration} declaration
   */
  #declareVar(declaration) {
    if (this.#parent) this.#parent.#declareVar(declaration);
    else for (const { id, end } of declaration.declarations) this.declare(id, end);
  }

  /**
   * The scope of a node's children, with what the node declares.
   * @param {AnyNode} node
   * @returns {Scope}
   */
  inside(node) {
    if (node.type === 'VariableDeclaration' && node.kind === 'var') this.#declareVar(node);
    if (!SCOPE_NODES.has(node.type)) return this;
    const scope = new Scope(this);
    switch (node.type) {
      case 'BlockStatement':
        scope.declareLexical(node.body);
        break;
      case 'ForStatement':
        if (node.init) scope.declareLexical([node.init]);
        break;
      case 'ForInStatement':
      case 'ForOfStatement':
        if (node.left.type === 'VariableDeclaration') {
          scope.declare(node.left.declarations[0].id, node.body.start);
        }
        break;
      case 'SwitchStatement':
        // A jump to a later case skips the declarations of the earlier ones.
        for (const { consequent, end } of node.cases) scope.declareLexical(consequent, end);
        break;
      case 'CatchClause':
        scope.declare(node.param, node.body.start);
        break;
      case 'ClassExpression':
        scope.#shadow(node.id);
    }
    return scope;
  }

  /**
   * Outermost first; the innermost and latest, if there are too many.
   * @param {number} offset
   * @returns {string[]}
   */
  readableAt(offset) {
    const outer = this.#parent?.readableAt(offset) ?? [];
    const names = outer.filter((name) => !this.#names.has(name));
    const count = this.#names.size > MAX_SHOWN_SCOPE ? 0 : this.#countDeclaredAt(offset);
    for (const { name, to } of this.#variables.slice(Math.max(count - MAX_VARIABLES, 0), count)) {
      if (offset < to) names.push(name);
    }
    return names.slice(-MAX_VARIABLES);
  }
}

module.exports = { Scope };
