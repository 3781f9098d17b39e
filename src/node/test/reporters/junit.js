'use strict';
// JUnit's XML, in which a test that has others within it is a suite.

const { inspect } = require('../../../agent/inspect/inspect');

/** XML has no way to write a control character. @param {unknown} text */
const escape = (text) =>
  `${text}`
    .replace(/[^\P{Cc}\t\n\r]/gu, '\uFFFD')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');

/** @type {(tag: string, attributes: object, content?: string[]) => string} */
function element(tag, attributes, content = []) {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const head = [tag, ...pairs.map(([name, value]) => `${name}="${escape(value)}"`)].join(' ');
  return content.length > 0 ? `<${head}>\n${content.join('\n')}\n</${tag}>` : `<${head}/>`;
}

/** @typedef {{name: string, content: string[], results: any[]}} Level */

/** @type {(result: any, inner: Level, outer: Level) => string} */
function elementOf({ name, file, skip, todo, details }, { content, results }, outer) {
  const time = (details.duration_ms / 1000).toFixed(6);
  const { error } = details;
  const { failureType: type, message } = error ?? {};
  const failure = error && element('failure', { type, message }, [escape(inspect(error.cause))]);
  if (results.length > 0) {
    const counts = {
      tests: results.length,
      failures: results.filter((each) => each.details.error).length,
      skipped: results.filter((each) => each.skip || each.todo).length,
    };
    // A suite can also fail by itself, as in a hook.
    const own =
      failure && type !== 'subtestsFailed' ? [element('testcase', { name }, [failure])] : [];
    return element('testsuite', { name, time, disabled: 0, errors: 0, ...counts }, [
      ...content,
      ...own,
    ]);
  }
  const reason = skip ?? todo;
  const skipped =
    reason && element('skipped', { type: skip ? 'skipped' : 'todo', message: reason });
  const attributes = { name, time, classname: outer.name, file, failure: message };
  return element('testcase', attributes, [skipped, failure].filter(Boolean));
}

/** @param {import('./text').Events} events */
async function* junit(events) {
  /** @type {Level[]} */
  const levels = [{ name: 'test', content: [], results: [] }];
  for await (const { type, data } of events) {
    if (type === 'test:start') {
      levels[data.nesting + 1] = { name: data.name, content: [], results: [] };
    } else if (type === 'test:pass' || type === 'test:fail') {
      const [outer, inner] = levels.slice(data.nesting);
      outer.content.push(elementOf(data, inner, outer));
      outer.results.push(data);
    } else if (type === 'test:diagnostic' || type === 'test:log') {
      // A log can come before the start of the suites around it.
      levels[type === 'test:log' ? 0 : data.nesting].content.push(
        `<!-- ${escape(data.message).replace(/-(?=-)/g, '- ')} -->`,
      );
    }
  }
  yield `<?xml version="1.0" encoding="utf-8"?>\n${element('testsuites', {}, levels[0].content)}\n`;
}

module.exports = { junit };
