'use strict';
// What a trace calls functions and calls, as far as the text tells.

/** @import { AnyNode } from 'acorn' */

const ANONYMOUS = '(anonymous)';
const LISTENING = new Set(['addEventListener', 'addListener', 'on', 'once']);

/**
 * @param {AnyNode} key
 * @param {boolean} computed
 */
function keyName(key, computed) {
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier' && !computed) return key.name;
  return `[${expressionName(key) ?? '…'}]`;
}

/**
 * `save`, `console.log`, or `.then` where the object is more than a word.
 * @param {AnyNode} node
 * @returns {string | undefined}
 */
function expressionName(node) {
  switch (node.type) {
    case 'Identifier':
      return node.name;
    case 'ThisExpression':
      return 'this';
    case 'Super':
      return 'super';
    case 'ParenthesizedExpression':
      return expressionName(node.expression);
    case 'MemberExpression': {
      const object = expressionName(node.object) ?? '';
      const key = keyName(node.property, node.computed);
      return key.startsWith('[') ? object + key : `${object}.${key}`;
    }
    default:
      return undefined;
  }
}

/** @param {import('acorn').CallExpression | import('acorn').NewExpression} call */
function callName(call) {
  const name = expressionName(call.callee) ?? ANONYMOUS;
  return call.type === 'NewExpression' ? `new ${name}` : name;
}

/**
 * `(setTimeout callback)`, `(then callback)`, `(click listener)`.
 * @param {import('acorn').CallExpression | import('acorn').NewExpression} call
 */
function callbackName({ type, callee, arguments: [first] }) {
  const name = expressionName(callee.type === 'MemberExpression' ? callee.property : callee);
  if (!name) return ANONYMOUS;
  if (type === 'NewExpression' && name === 'Promise') return '(Promise executor)';
  if (LISTENING.has(name) && first.type === 'Literal') return `(${first.value} listener)`;
  return `(${name} callback)`;
}

/** @param {{ kind: string, key: AnyNode, computed: boolean }} member */
function memberName({ kind, key, computed }) {
  return `${kind === 'get' || kind === 'set' ? `${kind} ` : ''}${keyName(key, computed)}`;
}

/**
 * The name of a function or a class: its own, or that of what it is assigned or passed to.
 * @param {AnyNode[]} path its ancestors, and last itself
 * @returns {string}
 */
function definitionName(path) {
  const node = path[path.length - 1];
  if ('id' in node && node.id?.type === 'Identifier') return node.id.name;
  const parent = path[path.length - 2];
  switch (parent.type) {
    case 'VariableDeclarator':
      return expressionName(parent.id) ?? ANONYMOUS;
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return expressionName(parent.left) ?? ANONYMOUS;
    case 'MethodDefinition':
      if (parent.kind === 'constructor') return `new ${definitionName(path.slice(0, -3))}`;
      return memberName(parent);
    case 'Property':
      return memberName(parent);
    case 'PropertyDefinition':
      return keyName(parent.key, parent.computed);
    case 'CallExpression':
    case 'NewExpression':
      return parent.callee === node ? ANONYMOUS : callbackName(parent);
    case 'ExportDefaultDeclaration':
      return 'default';
    default:
      return ANONYMOUS;
  }
}

module.exports = { callName, definitionName };
