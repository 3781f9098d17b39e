// What lives off the stack: paused functions, and the objects that frames refer to.
/** @import { Binding, HeapObject, Scene, Suspension } from '../model/types' */
import { html, show } from '../dom.js';
import { levelsOf, objectAt } from '../model/scene.js';
import { formatSize } from '../text/format.js';
import { say } from '../text/language.js';
import { nameFrame } from '../text/names.js';
import { firstOf, lineOf, more, placeholder } from './cards.js';
import { MAX_LEVELS } from './stack.js';
import { drawBindings, objectStyle, variablesOf } from './values.js';

const MAX_SUSPENSIONS = 6;
const MAX_OBJECTS = 24;

/**
 * The nearest first.
 * @param {Scene} scene
 * @param {Binding[]} roots
 */
function reachableFrom(scene, roots) {
  /** @type {Set<HeapObject>} */
  const objects = new Set();
  const bindings = [...roots];
  for (const [, value] of bindings) {
    const object = typeof value === 'string' ? undefined : objectAt(scene, value.ref);
    if (!object || objects.has(object)) continue;
    objects.add(object);
    if (objects.size < MAX_OBJECTS) bindings.push(...(object.entries ?? []));
  }
  return [...objects];
}

/**
 * @param {Scene} scene
 * @param {Suspension} suspension
 */
function drawSuspension(scene, { frame, reason }) {
  const place = [say('suspended', { reason }), lineOf(frame.position)].filter(Boolean);
  return html(
    'div',
    { class: 'card suspended', 'data-tone': 'microtask', 'data-key': `frame-${frame.id}` },
    html('b', {}, nameFrame(frame.name)),
    html('small', {}, place.join(' · ')),
    drawBindings(scene, variablesOf(frame)),
  );
}

/**
 * @param {Scene} scene
 * @param {HeapObject} object
 */
function drawObject(scene, object) {
  const { id, summary = '', entries = [] } = object;
  const isSize = /^\d+$/.test(summary);
  return html(
    'div',
    { class: 'card object', style: objectStyle(id), 'data-key': `object-${id}`, tabindex: -1 },
    html('b', {}, `${object.class}${isSize ? `(${summary})` : ''} #${id}`),
    html('small', {}, !isSize && summary),
    drawBindings(scene, entries),
    more(object.more ?? 0),
  );
}

/** @param {Scene} scene */
export function drawHeap(scene) {
  const { moment, suspensions } = scene;
  const holders = [...levelsOf(moment.stack, MAX_LEVELS), ...suspensions.slice(0, MAX_SUSPENSIONS)];
  const roots = holders.flatMap(({ frame }) => (frame ? variablesOf(frame) : []));
  const objects = reachableFrom(scene, roots);
  show('heap-used', moment.heapUsed !== undefined && formatSize(moment.heapUsed));
  show(
    'heap',
    ...firstOf(suspensions, MAX_SUSPENSIONS, (suspension) => drawSuspension(scene, suspension)),
    ...firstOf(objects, MAX_OBJECTS, (object) => drawObject(scene, object)),
    suspensions.length + objects.length === 0 && placeholder('noObjects'),
  );
}
