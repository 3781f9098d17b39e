// Traces a program, and puts the events in a form that a test can spell out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gyre, scratchFolder } from './gyre.mjs';

/** The run's result and the fields of its JSON trace. */
export async function traceScript(t, text, { args = [], name = 'main.js', files = {} } = {}) {
  const cwd = scratchFolder(t, { ...files, [name]: text });
  const result = await gyre(['trace', '-o', 'trace.json', ...args, name], { cwd });
  return { ...result, ...JSON.parse(readFileSync(join(cwd, 'trace.json'), 'utf8')) };
}

function describe(event) {
  const words = {
    wait: () => [event.label],
    enqueue: () => [
      `#${event.id}`,
      event.label,
      'in',
      event.queue,
      event.cause && `by #${event.cause}`,
    ],
    start: () => [`#${event.id}`],
    end: () => [`#${event.id}`],
    cancel: () => [`#${event.id}`],
    pop: () => [event.name, event.reason],
    output: () => [event.text.trimEnd()],
    source: () => [],
  }[event.type]?.() ?? [event.name, event.resumed && 'resumed'];
  return [event.type, ...words, event.line && `:${event.line}`].filter(Boolean).join(' ');
}

/** A line for each event, or for each of these types: "enqueue #2 await in microtask by #1 :4". */
export function outline(events, ...types) {
  return events.filter(({ type }) => types.length === 0 || types.includes(type)).map(describe);
}

/** Resolves once the child has printed this, on either stream. */
export function printed(child, text) {
  return new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      let seen = '';
      stream.on('data', (part) => (seen += part).includes(text) && resolve());
    }
  });
}
