// The viewer shows one trace for life, so each trace gets a new frame.
/** @import { Trace } from '../../viewer/model/types' */
/** @import { FrameOptions } from './frame.js' */
import { all, byId, html } from '../../viewer/dom.js';
import { embedded } from './embedded.js';
import { text } from './preferences.js';

/** @type {HTMLIFrameElement | undefined} */
let latest;

/**
 * The last frame stays in view until this one is drawn.
 * @param {Trace} trace
 * @param {FrameOptions} options
 */
export function showTrace(trace, options) {
  const attributes = { srcdoc: embedded.viewer, title: text.labels.steps, class: 'loading' };
  const frame = (latest = /** @type {HTMLIFrameElement} */ (html('iframe', attributes)));
  frame.addEventListener('load', () => {
    if (frame !== latest) return;
    const inside = /** @type {Window & { startFrame: Function }} */ (frame.contentWindow);
    inside.startFrame(trace, options);
    frame.className = '';
    for (const other of all('#viewer > iframe')) if (other !== frame) other.remove();
  });
  byId('viewer').append(frame);
}

export function hideTrace() {
  latest = undefined;
  byId('viewer').replaceChildren();
}
