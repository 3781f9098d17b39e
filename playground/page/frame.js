// The script of the viewer's frame. The page around it has the address, the language and the theme.
/** @import { Trace } from '../../viewer/model/types' */
import { byId } from '../../viewer/dom.js';
import { startViewer } from '../../viewer/start.js';
import { say, switchLanguage } from '../../viewer/text/language.js';

/**
 * @typedef {object} FrameOptions
 * @property {number} step
 * @property {number} [event] the index of one whose step is to be shown instead
 * @property {(step: number) => void} onStep
 * @property {{ language: () => void, theme: () => void }} commands
 */

/**
 * @param {Trace} trace
 * @param {FrameOptions} options
 */
function startFrame(trace, { step, event, onStep, commands }) {
  const outer = parent.document.documentElement;
  document.documentElement.style.colorScheme = outer.style.colorScheme;
  if (say('languageTag').startsWith('zh') !== outer.lang.startsWith('zh')) switchLanguage();
  // It would load the page into its own frame.
  byId('link').addEventListener('click', (click) => click.preventDefault());
  const player = startViewer(trace, onStep, commands);
  if (event === undefined) player.goTo(step);
  else player.goToEvent(event);
}

Object.assign(window, { startFrame });
