'use strict';
// A page's console. A value takes one line, as in the text of Chromium's console messages.

const { write } = require('../../agent/agent_binding');
const { isEventTarget } = require('../events/events_binding');
const { consoleMethods } = require('./methods');
const types = require('../../agent/inspect/types');

const MOST_PROPERTIES = 5;
const MOST_ELEMENTS = 100;

/** "button#save.large", "#text". @param {any} node */
function describeNode({ localName, nodeName, id, classList = [] }) {
  return [`${localName ?? nodeName}${id ? `#${id}` : ''}`, ...classList].join('.');
}

/**
 * A value without its contents: "Array(3)", "Promise".
 * @param {any} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === 'bigint') return `${value}n`;
  if (Object.is(value, -0)) return '-0';
  if (typeof value !== 'object' || value === null) return String(value);
  if (types.isProxy(value)) return 'Proxy(Object)';
  if (value instanceof Error) return value.stack || String(value);
  if (types.isDate(value) || types.isRegExp(value)) return String(value);

  if (isEventTarget(value) && 'nodeName' in value) return describeNode(value);

  const name = value.constructor?.name || 'Object';
  if (Array.isArray(value) || types.isTypedArray(value)) return `${name}(${value.length})`;
  if (types.isMap(value) || types.isSet(value)) return `${name}(${value.size})`;
  return types.isAnyArrayBuffer(value) ? `${name}(${value.byteLength})` : name;
}

/**
 * @param {object} owner
 * @param {string | number} key
 */
function describeProperty(owner, key) {
  const { value } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
  return typeof value === 'function' ? '' : describe(value);
}

/** @param {any} value */
function preview(value) {
  const description = describe(value);
  if (typeof value !== 'object' || types.isProxy(value)) return description;
  if (Array.isArray(value) || description === 'NodeList' || description === 'HTMLCollection') {
    const length = Math.min(value.length, MOST_ELEMENTS);
    return `[${Array.from({ length }, (_, i) => describeProperty(value, i)).join(', ')}]`;
  }
  if (description !== 'Object') return description;
  const keys = Object.keys(value).slice(0, MOST_PROPERTIES);
  return `{${keys.map((key) => `${key}: ${describeProperty(value, key)}`).join(', ')}}`;
}

/** @type {Record<string, (value: any) => string>} */
const specifiers = {
  '%s': String,
  '%d': (value) => String(parseInt(String(value))),
  '%i': (value) => String(parseInt(String(value))),
  '%f': (value) => String(parseFloat(String(value))),
  '%o': preview,
  '%O': preview,
  '%c': () => '',
};

/** @param {unknown[]} args */
function format([first, ...rest]) {
  const head =
    typeof first === 'string'
      ? first.replace(/%[sdifoOc]/g, (mark) =>
          rest.length > 0 ? specifiers[mark](rest.shift()) : mark,
        )
      : preview(first);
  return [head, ...rest.map(preview)].join(' ');
}

module.exports = consoleMethods({
  write,
  format: (_, args) => (args.length > 0 ? format(args) : ''),
  inspect: (value, options) => require('../../agent/inspect/inspect').inspect(value, options),
  warn: (message) => write(2, `${message}\n`),
  groupIndentation: 0,
});
