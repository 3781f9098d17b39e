// The reports of `gyre compare` and `gyre explore`, as elements.
import { html, prose } from '../../viewer/dom.js';
import { HOSTS } from '../../viewer/model/hosts.js';
import { button } from './button.js';
import { USUAL_SCHEDULE } from './commands.js';
import { text } from './preferences.js';

/** Drawing more would make the page slow. */
const MAX_LINES = 500;
const MAX_OUTCOMES = 50;

/** @param {string[]} lines */
function shorten(lines) {
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines;
}

/** @param {string[]} sentences gyre's own, which are in English */
function paragraphs(sentences) {
  return sentences.map((sentence) => html('p', { lang: 'en' }, ...prose(sentence)));
}

/** @param {string} report as playground/wasm/compare_json.c writes it */
export function comparison(report) {
  const [json, ...sentences] = report.trimEnd().split('\n');
  /** @type {{ host: string, difference: number, ending: string, lines: string[] }[]} */
  const columns = JSON.parse(json);
  const differences = columns.map(({ difference }) => difference);
  const lists = columns.map(({ host, difference, ending, lines }) => {
    // Each other host is compared with Node, so Node's column marks all the differences.
    const marked = host === 'node' ? differences : [difference];
    const items = shorten(lines).map((line, index) =>
      html('li', { class: marked.includes(index) && 'differs' }, line),
    );
    const parts = [html('h2', {}, HOSTS[host].title), html('ol', {}, ...items)];
    return html('section', { class: 'card' }, ...parts, html('small', { lang: 'en' }, ending));
  });
  return [html('div', { class: 'columns' }, ...lists), ...paragraphs(sentences)];
}

/**
 * @typedef {object} Outcome
 * @property {number} exit
 * @property {string} schedule
 * @property {string[]} conflicts
 * @property {string[]} explanation
 * @property {string} stdout
 * @property {string} stderr
 */

/**
 * @param {string} report of `gyre explore --json`
 * @param {(schedule: string) => void} onWatch
 */
export function exploration(report, onWatch) {
  /** @type {{ complete: boolean, runs: number, notes: string[], outcomes: Outcome[] }} */
  const { complete, runs, notes, outcomes } = JSON.parse(report);
  const cards = outcomes.slice(0, MAX_OUTCOMES).map((outcome) => {
    const { exit, schedule, conflicts, explanation, stdout, stderr } = outcome;
    const title = schedule === USUAL_SCHEDULE ? text.usualOutcome : text.otherOutcome;
    return html(
      'section',
      { class: 'card' },
      html('h2', {}, title, html('small', { class: exit !== 0 && 'wrong' }, text.exitCode(exit))),
      html('pre', {}, shorten((stdout + stderr).split('\n')).join('\n')),
      ...paragraphs([...conflicts, ...explanation]),
      button(text.watch, () => onWatch(schedule)),
    );
  });
  const summary = text.outcomes(outcomes.length, runs);
  return [
    html('p', {}, `${summary} ${complete ? text.complete : text.incomplete}`),
    ...paragraphs(notes),
    ...cards,
    outcomes.length > MAX_OUTCOMES && html('p', {}, '…'),
  ];
}
