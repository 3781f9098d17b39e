// A lesson's question, which is to put the lines of the output in order, and what follows it.
import { html, show } from '../../viewer/dom.js';
import { button } from './button.js';
import { embedded } from './embedded.js';
import { text } from './preferences.js';

/** @typedef {{ line: string, at: number }} Printed */

export class Lesson {
  /** @type {Printed[]} */
  #chosen = [];
  #id;
  #printed;
  #choices;
  #onAnswer;

  /**
   * @param {string} id
   * @param {Printed[]} printed
   * @param {(event?: number) => void} onAnswer gets the event that prints the first line missed
   */
  constructor(id, printed, onAnswer) {
    this.#id = id;
    this.#printed = printed;
    this.#onAnswer = onAnswer;
    this.#choices = printed.toSorted((a, b) => a.line.localeCompare(b.line));
    if (!this.#findMistake(this.#choices)) this.#choices.reverse();
    this.isAsking = printed.length > 1;
  }

  /** @param {Printed[]} order */
  #findMistake(order) {
    const index = order.findIndex(({ line }, place) => line !== this.#printed[place].line);
    return index < 0 ? undefined : { index, wanted: this.#printed[index], given: order[index] };
  }

  /** @param {Printed[]} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    if (chosen.length === this.#printed.length) return this.#answer(chosen);
    this.draw();
    /** @type {HTMLElement} */ (document.querySelector('#choices button')).focus();
  }

  /** @param {Printed[]} chosen empty if the reader gives no answer */
  #answer(chosen) {
    this.#chosen = chosen;
    this.isAsking = false;
    this.#onAnswer(this.#findMistake(chosen)?.wanted.at);
  }

  draw() {
    show('lesson', ...(this.isAsking ? this.#question() : this.#verdict()));
  }

  #question() {
    const chosen = this.#chosen;
    const choices = this.#choices
      .filter((choice) => !chosen.includes(choice))
      .map((choice) => button(choice.line, () => this.#choose([...chosen, choice])));
    const undo = () => this.#choose(chosen.slice(0, -1));
    return [
      html('h2', {}, text.lessons[this.#id][0]),
      html('p', {}, text.predict),
      html('ol', {}, ...chosen.map(({ line }) => html('li', {}, line))),
      html('div', { id: 'choices' }, ...choices),
      html(
        'div',
        { class: 'row' },
        button(text.undo, undo, { disabled: !chosen.length }),
        button(text.skip, () => this.#answer([]), { id: 'skip' }),
      ),
    ];
  }

  #verdict() {
    const mistake = this.#findMistake(this.#chosen);
    const verdict = mistake
      ? text.wrong(mistake.index + 1, mistake.wanted.line, mistake.given.line)
      : text.right;
    const next = embedded.examples.find(({ id }) => id > this.#id);
    return [
      this.#chosen.length > 0 && html('p', { class: mistake ? 'wrong' : 'right' }, verdict),
      html(
        'p',
        {},
        `${text.lessons[this.#id][1]} `,
        next && html('a', { href: `#lesson=${next.id}` }, text.nextLesson),
      ),
    ];
  }
}
