// The viewer, in a frame that loads while the first program runs.
/** @import { FrameHandlers, ShowTrace } from './frame.js' */
import { byId } from '../../viewer/dom.js';
import { embedded } from './embedded.js';

/**
 * @param {FrameHandlers} handlers
 * @returns {Promise<ShowTrace>}
 */
export async function loadViewer(handlers) {
  const frame = document.createElement('iframe');
  frame.dataset.label = 'steps';
  frame.srcdoc = embedded.viewer;
  byId('viewer').append(frame);
  await new Promise((resolve) => frame.addEventListener('load', resolve));
  const inside = /** @type {Window & { startFrame: Function }} */ (frame.contentWindow);
  return inside.startFrame(handlers);
}
