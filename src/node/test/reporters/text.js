'use strict';
// The reporters for people: `spec` and `dot`.

const { inspect } = require('../../../agent/inspect/inspect');
const { remarkOn } = require('../remarks');

/** @typedef {AsyncIterable<import('../totals').TestEvent>} Events */

const DOTS_PER_LINE = 20;

/** @type {(depth: number, text: string) => string} */
const indented = (depth, text) => `${text.replace(/^/gm, '  '.repeat(depth))}\n`;

/** @param {any} result */
function titleOf(result) {
  const { name, skip, todo, details } = result;
  const mark = skip ? '﹣' : !details.error ? '✔' : todo ? '⚠' : '✖';
  return `${mark} ${name} (${details.duration_ms}ms)${remarkOn(result)}`;
}

/** @param {any} result */
function describeFailure(result) {
  return `${titleOf(result)}\n${indented(1, inspect(result.details.error.cause))}`;
}

/** @param {Events} events */
async function* spec(events) {
  const failures = [];
  /** A test gets a heading only if another starts within it. */
  let started;
  for await (const { type, data } of events) {
    if (type === 'test:start') {
      if (started) yield indented(started.nesting, `▶ ${started.name}`);
      started = data;
    } else if (type === 'test:pass' || type === 'test:fail') {
      started = undefined;
      if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed')
        failures.push(data);
      yield indented(data.nesting, titleOf(data));
    } else if (type === 'test:diagnostic' || type === 'test:log') {
      yield indented(data.nesting, `ℹ ${data.message}`);
    } else if (type === 'test:stdout' || type === 'test:stderr') {
      yield data.message;
    } else if (type === 'test:interrupted') {
      for (const { name } of data.tests) yield `⚠ Interrupted while running: ${name}\n`;
    }
  }
  if (failures.length > 0) yield '\n✖ failing tests:\n';
  for (const failure of failures) {
    const { file, line, column } = failure;
    const path = file && require('../../modules/path').relative('.', file);
    yield `\n${path ? `test at ${path}:${line}:${column}\n` : ''}${describeFailure(failure)}`;
  }
}

/** @param {Events} events */
async function* dot(events) {
  const failures = [];
  let count = 0;
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    if (type === 'test:fail') failures.push(data);
    yield `${type === 'test:pass' ? '.' : 'X'}${++count % DOTS_PER_LINE ? '' : '\n'}`;
  }
  yield failures.length > 0
    ? `\n\nFailed tests:\n\n${failures.map(describeFailure).join('')}`
    : '\n';
}

module.exports = { dot, spec };
