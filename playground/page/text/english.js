export const english = {
  languageTag: 'en',
  otherLanguage: '中文',
  labels: {
    title: 'playground',
    open: 'Open a lesson or your work',
    host: 'Host',
    browser: 'Browser',
    user: 'What the user does',
    addAction: '+ The user clicks, types or presses a key',
    create: 'New',
    remove: 'Delete',
    share: 'Copy link',
    theme: 'Light or dark',
    notices: 'Licences',
    editor: 'Code',
    steps: 'Steps',
    compare: 'Compare',
    orders: 'Other orders',
  },
  /** @type {Record<string, [name: string, hint: string]>} */
  actions: {
    click: ['Clicks', 'a selector, such as #buy'],
    type: ['Types', 'text, into what has the focus'],
    press: ['Presses', 'a key, such as Enter'],
  },
  course: 'The course',
  drafts: 'Your work',
  linked: 'From a link',
  untitled: '(empty)',
  confirmRemove: 'Delete this program from this browser?',
  notSaved: 'This browser does not let the page save your work, so the address holds it.',
  copied: 'The link is copied.',
  inAddress: 'The link is in the address bar.',
  running: 'Running…',
  stopped: {
    time: 'The program was stopped because it ran for too long. Is a loop endless, or a server left open?',
    events: 'The program was stopped because it took too many steps to show. Is a loop endless?',
    stuck: 'The program was stopped because it waits for something that cannot come.',
    output: 'The program was stopped because it printed more than 32 MB.',
    stack: "The program was stopped because its calls filled the browser's own stack.",
    crash: 'gyre has crashed, perhaps because the browser ran out of memory.',
  },
  otherOrder: 'This is one of the other orders.',
  usualOrder: 'Back to the usual order',

  predict: 'What does it print? Choose the lines in their order.',
  undo: 'Undo',
  skip: 'Just show me',
  right: 'Right.',
  /** @type {(place: number, wanted: string, given: string) => string} */
  wrong: (place, wanted, given) =>
    `Line ${place} is “${wanted}”, not “${given}”. Below is the step that prints it; step back to see how it got there.`,
  nextLesson: 'Next lesson',

  /** @type {(count: number, runs: number) => string} */
  outcomes: (count, runs) =>
    `${count} ${count === 1 ? 'outcome' : 'outcomes'} in ${runs} ${runs === 1 ? 'run' : 'runs'}.`,
  complete: 'Every order within the bounds was tried.',
  incomplete: 'Not every order was tried.',
  usualOutcome: 'The usual order',
  otherOutcome: 'Another order',
  /** @type {(code: number) => string} */
  exitCode: (code) => `exit code ${code}`,
  watch: 'Step through it',

  /** @type {Record<string, [title: string, point: string]>} by the example's number */
  lessons: {
    '00': [
      'A tour',
      'A tick, an await, a microtask, an immediate and a timer each wait in a different place, and run in the order of those places.',
    ],
    '01': [
      'Synchronous and asynchronous',
      'A synchronous callback runs before the call returns. An asynchronous one runs in a later task, on an empty stack.',
    ],
    '02': [
      'Blocking and non-blocking',
      'statSync holds the thread until it has its answer. stat waits in the runtime while the script goes on.',
    ],
    '03': [
      'The stack',
      'Each call has a frame with its own variables. Objects are on the heap, where several frames can point at one.',
    ],
    '04': [
      'Tasks and microtasks',
      'All microtasks run before the next task, even those that other microtasks have queued.',
    ],
    '05': [
      'await',
      'await pauses one function, not the thread. Nothing is queued until the promise is resolved.',
    ],
    '06': [
      'Timers are queued when due',
      'The runtime holds a timer while it counts down, so timers run in the order of their deadlines.',
    ],
    '07': [
      "Node's phases",
      'The loop goes from poll to check, and only then to timers. So after I/O an immediate comes before any timer.',
    ],
    '08': [
      'process.nextTick',
      'Ticks have a queue of their own. They go first, but never interrupt the promise jobs.',
    ],
    '09': [
      'Node 10',
      'Since Node 11, microtasks run after each immediate or timer. Node 10 ran the whole batch first: see Compare.',
    ],
    10: [
      'A click',
      "Microtasks run when the stack is empty. That is so between the listeners of a user's click, but not of click().",
    ],
    11: [
      'Frames',
      'Animation callbacks are part of the render step. Those of one frame run together, with no task between them.',
    ],
    12: [
      'Node has no page',
      'Node has no document, so it has no MutationObserver and no render step: see Compare.',
    ],
    13: [
      'Workers',
      'A worker has a loop of its own. The tabs at the top follow the thread that takes the step.',
    ],
    14: [
      'A race',
      'The order of I/O results is not promised, so the last one asked for need not arrive last: see Other orders.',
    ],
    15: [
      'nextTick in Vue',
      'A change of state only queues a microtask, which updates the document once for all changes. nextTick waits for it.',
    ],
    16: [
      'A stale response',
      'The user types on while a function waits, so an older answer can come last. After await, check that it is still wanted.',
    ],
  },
};
