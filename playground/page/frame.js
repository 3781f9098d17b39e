// The script of the viewer's frame. The page around it has the address, the language and the theme.
/** @import { Trace } from '../../viewer/model/types' */
import { byId } from '../../viewer/dom.js';
import { startViewer } from '../../viewer/start.js';
import { say, switchLanguage } from '../../viewer/text/language.js';

/**
 * @typedef {object} FrameHandlers
 * @property {(step: number) => void} onStep
 * @property {{ language: () => void, theme: () => void }} commands
 */

/**
 * @callback ShowTrace
 * @param {Trace | undefined} trace none while the viewer is hidden
 * @param {number} step
 * @param {number} [event] the index of one whose step is to be shown instead
 * @returns {void}
 */

/**
 * @param {FrameHandlers} handlers
 * @returns {ShowTrace}
 */
function startFrame({ onStep, commands }) {
  // Following the link to a step would load the playground into its own frame.
  byId('link').addEventListener('click', (click) => click.preventDefault());
  const open = startViewer(onStep, commands);
  /** @type {ReturnType<typeof open> | undefined} */
  let player;
  return (trace, step, event) => {
    if (!trace) return player?.stop();
    const outer = parent.document.documentElement;
    document.documentElement.style.colorScheme = outer.style.colorScheme;
    if (say('languageTag').startsWith('zh') !== outer.lang.startsWith('zh')) switchLanguage();
    player = open(trace);
    if (event === undefined) player.goTo(step);
    else player.goToEvent(event);
  };
}

Object.assign(window, { startFrame });
