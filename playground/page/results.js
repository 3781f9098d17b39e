// The half of the page that shows what the program does: its steps, or a report.
/** @import { Trace } from '../../viewer/model/types' */
/** @import { Opened } from './address.js' */
/** @import { Editor } from './editor.js' */
/** @import { FrameHandlers, ShowTrace } from './frame.js' */
/** @import { Result } from './runner.js' */
import { all, byId, html, show } from '../../viewer/dom.js';
import { button } from './button.js';
import { USUAL_SCHEDULE, compareJob, exploreJob, traceJob } from './commands.js';
import { Lesson } from './lesson.js';
import { findSyntaxError, printedLines } from './output.js';
import { text } from './preferences.js';
import { comparison, exploration } from './reports.js';
import { Runner } from './runner.js';
import { loadViewer } from './viewer_frame.js';

const JOBS = { steps: traceJob, compare: compareJob, orders: exploreJob };
/** How long a run may hold up a newer one, in milliseconds. Cancelling it costs a new worker. */
const CANCEL_DELAY = 300;

/** @typedef {keyof typeof JOBS} Tab */

/** @typedef {FrameHandlers & { onSchedule: (schedule: string) => void }} Handlers */

/** A run that was stopped may have written only a part. @param {string} json */
function isWholeTrace(json) {
  const longestEnding = 200;
  return /\n\],"ending":.*\}\n$/.test(json.slice(-longestEnding));
}

export class Results {
  /** @type {Tab} */
  tab = 'steps';
  /** @type {{ opened: Opened, tab: Tab, result: Result, trace?: Trace } | undefined} */
  #shown;
  /** @type {Lesson | undefined} */
  #lesson;
  /** @type {Opened | undefined} what is to be run next */
  #wanted;
  #isRunning = false;
  #runner = new Runner();
  #cancelTimer = 0;
  #editor;
  #handlers;
  #viewer;
  /** @type {ShowTrace | undefined} once the viewer has loaded */
  #showTrace;

  /**
   * @param {Editor} editor
   * @param {Handlers} handlers
   */
  constructor(editor, handlers) {
    this.#editor = editor;
    this.#handlers = handlers;
    this.#viewer = loadViewer(handlers);
  }

  /**
   * Runs the program for the current tab. Of several that come during one run, the last counts.
   * @param {Opened} opened
   */
  async update(opened) {
    this.#wanted = opened;
    for (const tab of all('[role=tab]')) tab.ariaSelected = String(tab.id === this.tab);
    if (this.#isRunning) {
      this.#cancelTimer ||= setTimeout(() => this.#runner.cancel(), CANCEL_DELAY);
      return;
    }
    this.#setRunning(true);
    while (this.#wanted) {
      /** @type {Opened} */
      const running = this.#wanted;
      const { tab } = this;
      this.#wanted = undefined;
      const result = await this.#runner.run(JOBS[tab](running.program));
      this.#showTrace = await this.#viewer;
      clearTimeout(this.#cancelTimer);
      this.#cancelTimer = 0;
      if (!this.#wanted) this.#take(running, tab, result);
    }
    this.#setRunning(false);
    this.draw();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    byId('results').ariaBusy = String(isRunning);
    show('busy', isRunning && text.running);
  }

  /**
   * @param {Opened} opened
   * @param {Tab} tab
   * @param {Result} result
   */
  #take(opened, tab, result) {
    const isWhole = tab === 'steps' && isWholeTrace(result.stdout);
    /** @type {Trace | undefined} */
    const trace = isWhole ? JSON.parse(result.stdout) : undefined;
    const isSameLesson = opened === this.#shown?.opened && this.#lesson?.isAsking === false;
    this.#shown = { opened, tab, result, trace };
    this.#editor.markError(trace && findSyntaxError(trace));
    if (isSameLesson) return;
    const { lesson, program } = opened;
    const printed = trace ? printedLines(trace, 'stdout') : [];
    const isLesson = lesson && program.schedule === USUAL_SCHEDULE;
    this.#lesson = isLesson ? new Lesson(lesson, printed, (at) => this.draw(at)) : undefined;
  }

  /** @param {number} [event] the index of one whose step is to be shown */
  draw(event) {
    if (!this.#shown) return;
    const { opened, tab, result, trace } = this.#shown;
    const { onSchedule } = this.#handlers;
    const isAsking = this.#lesson?.isAsking ?? false;
    const view = isAsking ? 'question' : trace && 'steps';
    byId('results').dataset.view = tab === 'steps' ? view : 'report';

    if (this.#lesson) this.#lesson.draw();
    else show('lesson');
    show('notice', ...this.#notices(opened, tab, result, trace));
    this.#showTrace?.(isAsking ? undefined : trace, opened.step, event);

    const report = result.stopReason ? '' : result.stdout;
    if (report && tab === 'compare') show('report', ...comparison(report));
    else if (report && tab === 'orders') show('report', ...exploration(report, onSchedule));
    else show('report');
  }

  /**
   * @param {Opened} opened
   * @param {Tab} tab
   * @param {Result} result its standard error is gyre's own, and not the program's
   * @param {Trace | undefined} trace
   */
  #notices({ program }, tab, { stopReason, stderr }, trace) {
    const error = trace && findSyntaxError(trace);
    const reason = trace?.ending === 'max-events' ? 'events' : stopReason;
    const problem = reason ? text.stopped[reason] : (error?.message ?? stderr.trim());
    const isUnusual = tab === 'steps' && program.schedule !== USUAL_SCHEDULE;
    const back = button(text.usualOrder, () => this.#handlers.onSchedule(USUAL_SCHEDULE));
    return [
      problem && html('p', { class: 'wrong' }, problem),
      isUnusual && html('p', {}, `${text.otherOrder} `, back),
    ];
  }
}
