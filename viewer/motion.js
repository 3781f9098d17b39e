// Makes cards travel. Panels are drawn anew at each step; this compares where each `data-key` was
// with where it is, and animates the difference.
import { all } from './dom.js';

/** @typedef {{ box: DOMRect, area: Element | null, from?: string }} Place */

const EASING = 'cubic-bezier(0.3, 0, 0.2, 1)';
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @param {HTMLElement} card
 * @returns {Place}
 */
function placeOf(card) {
  return {
    box: card.getBoundingClientRect(),
    area: card.closest('.panel'),
    from: card.dataset.from,
  };
}

/** @param {Place} place */
function isInView({ box, area }) {
  const view = area?.getBoundingClientRect() ?? box;
  return box.bottom > view.top && box.top < view.bottom && box.left < view.right;
}

/**
 * Panels clip what is in them, so between panels a copy makes the journey.
 * @param {HTMLElement} card
 * @param {DOMRect} start
 * @param {DOMRect} end
 * @param {number} duration
 */
function fly(card, start, end, duration) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  delete copy.dataset.key;
  copy.classList.add('flying');
  copy.inert = true;
  document.body.append(copy);
  const keyframes = [start, end].map(({ x, y, width }) => ({
    translate: `${x}px ${y}px`,
    width: `${width}px`,
  }));
  copy.animate(keyframes, { duration, easing: EASING }).onfinish = () => copy.remove();
  card.animate({ opacity: [0, 0] }, duration);
}

/**
 * @param {HTMLElement} card
 * @param {Place | undefined} before
 * @param {Place} now
 * @param {number} duration
 */
function move(card, before, now, duration) {
  const timing = { duration, easing: EASING };
  if (!before) {
    card.animate({ opacity: [0, 1], translate: ['0 -0.8rem', '0 0'] }, timing);
  } else if (before.area !== now.area) {
    fly(card, before.box, now.box, duration);
  } else if (before.box.x !== now.box.x || before.box.y !== now.box.y) {
    const offset = `${before.box.x - now.box.x}px ${before.box.y - now.box.y}px`;
    card.animate({ translate: [offset, '0 0'] }, timing);
  }
}

function placesByKey() {
  return new Map(all('[data-key]').map((card) => [card.dataset.key, placeOf(card)]));
}

/**
 * @param {() => void} redraw
 * @param {number} duration in milliseconds; 0 for no motion
 */
export function withMotion(redraw, duration) {
  for (const copy of all('.flying')) copy.remove();
  if (duration === 0 || reducedMotion.matches) return redraw();

  const before = placesByKey();
  redraw();
  // All are measured before any moves, or each would cost a layout.
  const cards = all('[data-key]').map((card) => ({ card, place: placeOf(card) }));
  for (const { card, place } of cards.filter((each) => isInView(each.place))) {
    const { key, from } = card.dataset;
    // On a step back, a wait's card comes from the task that it had turned into.
    const origin =
      before.get(key) ??
      before.get(from) ??
      (card.matches('.wait') ? [...before.values()].find((old) => old.from === key) : undefined);
    move(card, origin, place, duration);
  }
}
