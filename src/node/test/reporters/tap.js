'use strict';
// Version 13 of the Test Anything Protocol.

const { inspect } = require('../../../agent/inspect/inspect');
const { messageOf } = require('../failure');
const { markOf } = require('../remarks');

/** @type {(nesting: number, lines: string[]) => string} */
const indented = (nesting, lines) =>
  lines.map((line) => `${'    '.repeat(nesting)}${line}\n`).join('');

/** @param {unknown} text */
const escape = (text) =>
  `${text}`.replace(/[\\#]/g, '\\$&').replace(/\r/g, '\\r').replace(/\n/g, '\\n');

/**
 * A field of a YAML block.
 * @param {[string, unknown]} field
 */
function yamlLines([name, value]) {
  if (value === undefined) return [];
  const text = typeof value === 'string' ? value : inspect(value, { breakLength: Infinity });
  if (text.includes('\n')) return [`${name}: |-`, ...text.split('\n').map((line) => `  ${line}`)];
  if (value === null || typeof value === 'number' || typeof value === 'boolean')
    return [`${name}: ${value ?? '~'}`];
  return [`${name}: '${text.replaceAll("'", "''")}'`];
}

/** @param {any} result */
function fieldsOfFailure({ file, line, column, details: { error } }) {
  const { code = error.code, name, expected, actual, operator, stack } = Object(error.cause);
  const frames = typeof stack === 'string' && stack.match(/(?<=^ {4}at ).*/gm);
  return {
    location: file && `${file}:${line}:${column}`,
    failureType: error.failureType,
    exitCode: error.exitCode,
    signal: error.signal,
    error: error.failureType === 'hookFailed' ? messageOf(error.cause) : error.message,
    code,
    name: name === 'Error' ? undefined : name,
    expected,
    actual,
    operator,
    stack: frames ? frames.join('\n') : undefined,
  };
}

/** @param {any} result */
function resultLines(result) {
  const { name, testNumber, details } = result;
  const mark = markOf(result);
  const directive = mark ? ` # ${mark.word}` : '';
  const remark = mark?.reason ? ` ${escape(mark.reason)}` : '';
  const { duration_ms, type, error } = details;
  const fields = Object.entries({ duration_ms, type, ...(error && fieldsOfFailure(result)) });
  return [
    `${error ? 'not ok' : 'ok'} ${testNumber} - ${escape(name)}${directive}${remark}`,
    ...['---', ...fields.flatMap(yamlLines), '...'].map((line) => `  ${line}`),
  ];
}

/** @param {import('../totals').TestEvent} event */
function linesOf({ type, data }) {
  if (type === 'test:pass' || type === 'test:fail') return resultLines(data);
  if (type === 'test:start') return [`# Subtest: ${escape(data.name)}`];
  if (type === 'test:plan') return [`1..${data.count}`];
  if (type === 'test:interrupted') {
    /** @type {{ name: string }[]} */
    const tests = data.tests;
    return tests.map(({ name }) => `# Interrupted while running: ${escape(name)}`);
  }
  const lines = 'message' in data ? `${data.message}`.split('\n').filter(Boolean) : [];
  return lines.map((line) => `# ${escape(line)}`);
}

/** @param {import('./text').Events} events */
async function* tap(events) {
  yield 'TAP version 13\n';
  for await (const event of events) {
    const lines = linesOf(event);
    if (lines.length > 0) yield indented(event.data.nesting ?? 0, lines);
  }
}

module.exports = { tap };
