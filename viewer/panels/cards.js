// The pieces that several panels show.
//
// Three attributes tie them to the rest of the page: `data-key` says that this is the same thing as
// before, `data-from` names the thing that it comes out of (both for motion.js), and `data-jump` is
// the event that a click goes to.
/** @import { Child } from '../dom.js' */
/** @import { Position, Stack, Task, Wait } from '../model/types' */
/** @import { Key } from '../text/language.js' */
import { html } from '../dom.js';
import { isScript } from '../model/hosts.js';
import { baseName } from '../text/format.js';
import { say } from '../text/language.js';
import { nameLabel } from '../text/names.js';

/** @param {Wait} wait */
export function waitKey(wait) {
  return `wait-${wait.at}`;
}

/** @param {Stack} level */
export function levelKey({ frame, task }) {
  return frame ? `frame-${frame.id}` : `task-${task.id}`;
}

/** @param {Position | undefined} position */
export function lineOf(position) {
  return position && say('line', { line: position.line });
}

/**
 * What is waited for. Of a path there is room only for the end.
 * @param {Wait} wait
 */
export function detailOf({ event: { kind, detail } }) {
  if (kind === 'user' || kind === 'exchange') return detail?.replaceAll('`', '');
  return detail && kind === 'file' ? baseName(detail) : detail;
}

/** @param {Key} key */
export function badge(key) {
  return html('span', { class: `badge ${key}` }, say(key));
}

/** @param {Key} key */
export function placeholder(key) {
  return html('p', { class: 'placeholder' }, say(key));
}

/** @param {number} count of what there is no room for */
export function more(count) {
  return count > 0 && html('p', { class: 'more' }, say('more', { count }));
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} limit
 * @param {(item: T) => Child} draw
 */
export function firstOf(items, limit, draw) {
  return [...items.slice(0, limit).map(draw), more(items.length - limit)];
}

/**
 * What tells a task from its neighbours: its callback's name, its file, or else a line.
 * @param {Task} task
 */
function subtitleOf({ callback, wait, position }) {
  if (callback && !callback.name.startsWith('(')) return callback.name;
  const isOnFile = wait?.event.kind === 'file';
  return (isOnFile && detailOf(wait)) || lineOf(callback?.position ?? position);
}

/**
 * @param {Task} task
 * @param {string | undefined} origin the key of what it comes out of
 */
export function taskCard(task, origin) {
  return html(
    'button',
    {
      class: `card task ${task.role}`,
      'data-tone': task.queue,
      'data-key': `task-${task.id}`,
      'data-from': origin,
      'data-jump': Number.isFinite(task.until) ? task.until : task.at,
    },
    html('b', {}, nameLabel(task.label)),
    html('small', {}, !isScript(task) && subtitleOf(task)),
    task.delayed && badge('delayed'),
  );
}
