// The speed, the scrubber, and the step's place in the address.
/** @import { Player } from './player.js' */
import { byId, show } from '../dom.js';

/** Browsers limit how often the address may change, so it waits for a rest. */
const ADDRESS_DELAY = 150;

const speed = /** @type {HTMLSelectElement} */ (byId('speed'));
const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
let addressTimer = 0;

/** @param {Player} player */
export function followAddress(player) {
  player.goTo(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

/** @param {Player} player */
export function bindTransport(player) {
  scrubber.max = String(player.last);
  scrubber.addEventListener('input', () => player.goTo(scrubber.valueAsNumber));
  speed.addEventListener('change', () => changeSpeed(player, 0));
  addEventListener('hashchange', () => followAddress(player));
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
  const address = `#step=${index}`;
  scrubber.value = String(index);
  byId('play').ariaPressed = String(isPlaying);
  byId('playhead').style.setProperty('--progress', String(index / last));
  byId('link').setAttribute('href', address);
  show('link', `${index} / ${last}`);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY);
}
