// The speed, the scrubber, and the link to the step.
/** @import { Player } from './player.js' */
import { byId, show } from '../dom.js';

const speed = /** @type {HTMLSelectElement} */ (byId('speed'));
const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));

/** @param {Player} player */
export function bindTransport(player) {
  scrubber.addEventListener('input', () => player.goTo(scrubber.valueAsNumber));
  speed.addEventListener('change', () => changeSpeed(player, 0));
}

/**
 * @param {Player} player
 * @param {number} notches
 */
export function changeSpeed(player, notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + notches));
  player.speed = Number(speed.value);
}

/** @param {Player} player */
export function drawTransport({ index, last, isPlaying }) {
  scrubber.max = String(last);
  scrubber.value = String(index);
  byId('play').ariaPressed = String(isPlaying);
  byId('playhead').style.setProperty('--progress', String(index / last));
  byId('link').setAttribute('href', `#step=${index}`);
  show('link', `${index} / ${last}`);
}
