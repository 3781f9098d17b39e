// Variables and properties. An object is shown as a reference to its card in the heap.
/** @import { Binding, Frame, Scene, Value } from '../model/types' */
import { html } from '../dom.js';
import { objectAt } from '../model/scene.js';

const GOLDEN_ANGLE = 137.5;

/**
 * Neighbouring ids get hues that are far apart.
 * @param {number} id
 */
export function objectStyle(id) {
  return `--hue: ${(id * GOLDEN_ANGLE) % 360}`;
}

/** @param {Frame} frame */
export function variablesOf(frame) {
  return [...(frame.locals ?? frame.args), ...(frame.assigned ?? [])];
}

/**
 * @param {Scene} scene
 * @param {Value} value
 */
function drawValue(scene, value) {
  if (typeof value === 'string') {
    return html('span', { class: /^['"`]/.test(value) ? 'string' : 'number' }, value);
  }
  const attributes = { class: 'reference', style: objectStyle(value.ref), 'data-ref': value.ref };
  return html('button', attributes, `${objectAt(scene, value.ref)?.class ?? ''} #${value.ref}`);
}

/**
 * @param {Scene} scene
 * @param {Binding[]} bindings
 */
export function drawBindings(scene, bindings) {
  const rows = bindings.map(([name, value]) =>
    html('div', {}, html('dt', {}, name), html('dd', {}, drawValue(scene, value))),
  );
  return rows.length > 0 && html('dl', { class: 'bindings' }, ...rows);
}
