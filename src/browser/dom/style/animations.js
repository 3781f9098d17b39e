'use strict';
// element.animate(), for its timing alone: an animation starts with the next frame and ends with a
// later one, but changes no style.

const { DOMException } = require('../../../web/dom_exception');
const { Event, EventTarget, defineHandlers, fire } = require('../../../web/events/events_binding');
const { method, onceEach } = require('../scripted');

const { queueMicrotask, requestAnimationFrame } = /** @type {any} */ (globalThis);

const animationsOf = onceEach(() => /** @type {Set<Animation>} */ (new Set()));

class Animation extends EventTarget {
  #element;
  #end;
  #state = 'idle';
  /** @type {number | null} */
  #time = null;
  /** Counts the changes of state, so that a frame that was asked for earlier does nothing. */
  #turn = 0;
  /** @type {PromiseWithResolvers<Animation>} */
  #ending = Promise.withResolvers();

  /** @param {Element} element @param {number} end */
  constructor(element, end) {
    super();
    this.#element = element;
    this.#end = end;
  }

  get playState() {
    return this.#state;
  }

  get currentTime() {
    return this.#time;
  }

  get finished() {
    return this.#ending.promise;
  }

  /** @param {string} state */
  #enter(state) {
    if (this.#state === 'finished') this.#ending = Promise.withResolvers();
    this.#state = state;
    this.#turn++;
    const isCurrent = state === 'running' || state === 'paused';
    animationsOf(this.#element)[isCurrent ? 'add' : 'delete'](this);
  }

  /** @param {string} type */
  #announce(type) {
    requestAnimationFrame(() => fire(this, new Event(type)));
  }

  #complete() {
    this.#enter('finished');
    this.#time = this.#end;
    this.#ending.resolve(this);
  }

  play() {
    if (this.#state === 'running') return;
    if (this.#state !== 'paused') this.#time = 0;
    this.#enter('running');
    const turn = this.#turn;
    /** @type {number | undefined} */
    let start;
    /** @param {number} now */
    const advance = (now) => {
      if (turn !== this.#turn) return;
      start ??= now - Number(this.#time);
      this.#time = now - start;
      if (this.#time < this.#end) return void requestAnimationFrame(advance);
      this.#complete();
      queueMicrotask(() => fire(this, new Event('finish')));
    };
    // One without an end would keep the page running for ever.
    if (Number.isFinite(this.#end)) requestAnimationFrame(advance);
  }

  pause() {
    this.#enter('paused');
  }

  finish() {
    if (this.#state === 'finished') return;
    this.#complete();
    this.#announce('finish');
  }

  cancel() {
    if (this.#state === 'idle') return;
    if (this.#state !== 'finished') {
      this.#ending.promise.catch(() => {});
      this.#ending.reject(new DOMException('The user aborted a request.', 'AbortError'));
      this.#ending = Promise.withResolvers();
    }
    this.#enter('idle');
    this.#time = null;
    this.#announce('cancel');
  }
}
defineHandlers(Animation.prototype, 'onfinish', 'oncancel');

/** @param {Element} element @param {unknown} _keyframes @param {any} options */
function animate(element, _keyframes, options) {
  const timing = typeof options === 'number' ? { duration: options } : { ...options };
  const { delay = 0, duration = 0, iterations = 1, endDelay = 0 } = timing;
  const animation = new Animation(element, delay + (duration * iterations || 0) + endDelay);
  animation.play();
  return animation;
}

exports.Animation = Animation;
exports.Element = {
  animate: method(animate),
  getAnimations: method((element) => [...animationsOf(element)]),
};
