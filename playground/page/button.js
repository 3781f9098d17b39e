import { html } from '../../viewer/dom.js';

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Record<string, string | boolean>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html('button', attributes, label);
  element.addEventListener('click', onClick);
  return element;
}
