// Which step is shown, and playing from one to the next.
/** @import { Moment } from '../model/types' */
import { countBy } from '../model/search.js';

/** In milliseconds, at normal speed. */
const STEP_TIME = 1400;
const PHASE_TIME = 700;
const MOTION_TIME = 550;

export class Player {
  /** @type {Moment[]} */
  steps = [];
  index = 0;
  speed = 1;
  isPlaying = false;
  #timer = 0;
  #onChange;

  /** @param {(motionTime: number) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Moment[]} steps */
  load(steps) {
    this.steps = steps;
    this.index = NaN; // so that no card travels from another run
  }

  get last() {
    return this.steps.length - 1;
  }

  get step() {
    return this.steps[this.index];
  }

  /**
   * Goes to a step, and pauses there.
   * @param {number} index
   */
  goTo(index) {
    this.isPlaying = false;
    this.#show(index);
  }

  /** @param {number} at the step that shows this event, or else the one after it */
  goToEvent(at) {
    const count = countBy(this.steps, at);
    this.goTo(this.steps[count - 1]?.at === at ? count - 1 : count);
  }

  /** @param {1 | -1} direction */
  goToTask(direction) {
    let index = this.index + direction;
    while (this.steps[index] && this.steps[index].event.type !== 'start') index += direction;
    this.goTo(index);
  }

  /** Goes to the next of these, or from the last to the first. @param {Moment[]} moments */
  goToNext(moments) {
    const next = moments.find(({ at }) => at > this.step.at) ?? moments.at(0);
    if (next) this.goToEvent(next.at);
  }

  /** Call it when the viewer is hidden. */
  stop() {
    clearTimeout(this.#timer);
  }

  togglePlay() {
    this.isPlaying = !this.isPlaying;
    this.#show(this.isPlaying ? (this.index + 1) % this.steps.length : this.index);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const index = Math.max(0, Math.min(this.last, wanted));
    const isNeighbour = Math.abs(index - this.index) === 1;
    this.index = index;
    this.isPlaying &&= index < this.last;
    clearTimeout(this.#timer);
    if (this.isPlaying) {
      const time = this.step.event.type === 'phase' ? PHASE_TIME : STEP_TIME;
      this.#timer = setTimeout(() => this.#show(index + 1), time / this.speed);
    }
    this.#onChange(isNeighbour ? MOTION_TIME / this.speed : 0);
  }
}
