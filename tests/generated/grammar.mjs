// What programs are made of on each host: forms, by topic. Every program ends, since a callback
// that can be called again and again is wrapped in twice().
import { BLOCK, LABEL, form } from './program.mjs';

const callback = form`() => ${BLOCK}`;
const repeated = form`twice(${callback})`;
const slot = [0, 1];
const error = form`new Error(${LABEL})`;
const delay = [0, 0, 1, 1, 2, 5, 5, 12];

const definitions = {
  log: 'const log = (text) => console.log(text);',
  twice: 'const twice = (f, left = 2) => (...args) => (left-- > 0 ? f(...args) : undefined);',
  busy: 'function busy(ms) { for (const end = Date.now() + ms; Date.now() <= end; ); }',
  every: `function every(ms, f, left = 2) {
  const timer = setInterval(() => { if (--left <= 0) clearInterval(timer); f(); }, ms);
  return timer;
}`,
  timers: 'const timers = [];',
  gates: `const gates = [{}, {}];
for (const gate of gates) gate.promise = new Promise((open, fail) => Object.assign(gate, { open, fail }));`,
};

const operand = [
  '1',
  'Promise.resolve()',
  'Promise.resolve().then()',
  form`gates[${slot}].promise`,
  form`{ then(resolve) { resolve(); ${BLOCK} } }`,
];

const promises = [
  form`Promise.resolve().then(${callback});`,
  form`Promise.resolve().then(${callback}).${['then', 'finally']}(${callback});`,
  form`Promise.resolve().then(() => (${operand})).then(${callback});`,
  form`new Promise((resolve) => resolve(${operand})).then(${callback});`,
  form`Promise.${['all', 'race']}([${operand}, ${operand}]).then(${callback});`,
  form`Promise.reject(${error}).then().catch(${callback});`,
  form`gates[${slot}].promise.then(${callback}, ${callback});`,
  form`gates[${slot}].open();`,
];

const awaits = [
  form`queueMicrotask(${callback});`,
  form`(async () => { await (${operand}); ${BLOCK} })();`,
  form`(async () => { await (${operand}); ${BLOCK} await 1; ${BLOCK} })();`,
  form`(async () => { return ${['', 'await ']}(${operand}); })().then(${callback});`,
  form`Promise.${['any', 'allSettled']}([${operand}, ${operand}]).then(${callback});`,
  form`(async () => { for await (const _ of ${[
    form`[${operand}, 2]`,
    form`(async function* () { try { yield (${operand}); yield 2; } finally ${BLOCK} })()`,
  ]}) { ${BLOCK} ${['', 'break;']} } ${BLOCK} })();`,
];

const timers = [
  form`setTimeout(${callback}, ${delay});`,
  form`timers[${slot}] = setTimeout(${repeated}, ${delay});`,
  form`timers[${slot}] = every(${delay}, ${callback});`,
  [form`clearTimeout(timers[${slot}]);`, form`busy(${[1, 3, 6]});`],
];

/** `defer` queues a callback. */
const errorsWith = (defer) => [
  form`${defer}(() => { ${BLOCK} throw ${error}; });`,
  form`${defer}(() => { ${BLOCK} throw ${error}; });`,
  form`Promise.reject(${error});`,
  form`{ const late = Promise.reject(${error}); ${defer}(() => late.catch(${callback})); }`,
  form`gates[${slot}].fail(${error});`,
];

const nodeDefinitions = {
  ...definitions,
  fs: "const fs = require('fs');",
  EventEmitter: "const EventEmitter = require('events');",
  later: "const later = require('timers/promises');",
  file: "const file = `${process.argv[1]}.txt`;\nfs.writeFileSync(file, 'old');",
  immediates: 'const immediates = [];',
  emitter: 'const emitter = new EventEmitter();',
  channels: 'const channels = [new MessageChannel(), new MessageChannel()];',
  survive: `function survive() {
  process.on('uncaughtException', (error) => log(\`uncaught \${error.message}\`));
  process.on('unhandledRejection', (error) => log(\`unhandled \${error.message}\`));
  process.on('rejectionHandled', () => log('handled'));
}`,
};

const nodeOpenings = [
  form`${BLOCK}`,
  form`survive();\n${BLOCK}`,
  form`survive();\n${BLOCK}`,
  form`survive();\nsetImmediate(${callback});`,
  form`survive();\nsetTimeout(${callback});`,
  form`survive();\nfs.stat('.', ${callback});`,
];

const nodeTopics = {
  promises,
  ticks: form`process.nextTick(${callback});`,
  immediates: [
    form`setImmediate(${callback});`,
    form`setImmediate(${callback});`,
    form`immediates[${slot}] = setImmediate(${callback})${['', '', '.unref()']};`,
    form`clearImmediate(immediates[${slot}]);`,
  ],
  timers,
  timerObjects: [
    ...timers,
    form`timers[${slot}] = setTimeout(${repeated}, ${delay}).unref();`,
    form`if (timers[0]) timers[0].${['ref', 'unref']}();`,
    form`{ const timer = setTimeout(twice(() => { timer.refresh(); ${BLOCK} }), ${delay}); }`,
  ],
  errors: errorsWith(['process.nextTick', 'setImmediate']),
  timerErrors: [
    form`setTimeout(() => { ${BLOCK} throw ${error}; }, ${delay});`,
    form`setTimeout(${callback}, ${delay});`,
    form`every(${delay}, () => { ${BLOCK} throw ${error}; });`,
  ],
  files: [
    form`fs.${['stat', 'access', 'readdir']}(${["'.'", "'missing'"]}, ${callback});`,
    form`fs.stat('.', () => { ${BLOCK} ${['', form`throw ${error};`]} });`,
    form`fs.readFile(file, 'utf8', (_, text) => { log(\`read \${text}\`); ${BLOCK} });`,
    form`fs.writeFile(file, ${LABEL}, ${callback});`,
    form`fs.promises.${['stat', 'readFile']}(file).then(${callback});`,
  ],
  events: [
    form`emitter.${['on', 'once', 'prependListener']}('e', ${repeated});`,
    form`emitter.emit('e');`,
    form`process.once('${['beforeExit', 'beforeExit', 'exit']}', ${callback});`,
    form`process.once('${['uncaughtException', 'unhandledRejection']}', ${callback});`,
    [
      form`process.once('warning', ${callback}); process.emitWarning('w');`,
      form`process.exitCode = 3;`,
      form`setImmediate(() => process.exit());`,
    ],
  ],
};

const port = form`channels[${slot}].port${[1, 2]}`;

const node = {
  host: 'node',
  extensions: ['.js', '.js', '.js', '.mjs'],
  definitions: nodeDefinitions,
  openings: nodeOpenings,
  racyTopics: ['timers', 'timerObjects', 'timerErrors', 'files', 'waits'],
  topics: {
    ...nodeTopics,
    awaits,
    errors: errorsWith(['process.nextTick', 'setImmediate', 'queueMicrotask']),
    waits: [
      form`timers[${slot}]?.refresh();`,
      form`later.setTimeout(${delay}).then(${callback});`,
      form`later.${['setImmediate', 'scheduler.yield']}().then(${callback});`,
      form`EventEmitter.once(emitter, 'e').then(${callback});`,
      form`emitter.emit('e');`,
      form`(async () => { for await (const _ of later.setInterval(${delay})) { ${BLOCK} break; } })();`,
    ],
    messages: [
      form`${port}.postMessage(0);`,
      form`${port}.on('message', ${repeated}).unref();`,
      form`{ const { port1, port2 } = channels[${slot}]; port1.once('message', ${callback}).unref(); port2.postMessage(0); }`,
      form`{ const { port1, port2 } = new MessageChannel(); port1.onmessage = ${callback}; port2.postMessage(0); port2.${['close()', 'close()', 'postMessage(1); port2.close()']}; }`,
      form`{ const { port1, port2 } = new MessageChannel(); port1.once('message', ${callback}); port2.postMessage(0); }`,
      form`${port}.${[form`close(${callback})`, form`on('close', ${callback})`]};`,
    ],
  },
};

const isOnNode10 = ({ texts }) => !/^(queueMicrotask|Promise\.)/.test(texts[0]);
const node10 = {
  ...node,
  host: 'node10',
  extensions: ['.js'],
  topics: { ...nodeTopics, awaits: awaits.filter(isOnNode10) },
};

const element = ['outer', 'inner'];
const priority = ["'user-blocking'", "'user-visible'", "'background'"];

const browser = {
  host: 'browser',
  extensions: ['.js', '.js', '.js', '.mjs'],
  definitions: {
    ...definitions,
    outer: "const outer = document.body.appendChild(document.createElement('div'));",
    inner: "const inner = outer.appendChild(document.createElement('p'));",
    button: "const button = outer.appendChild(document.createElement('button'));",
    channels: 'const channels = [new MessageChannel(), new MessageChannel()];',
    frames: 'const frames = [];',
    observers: 'const observers = [];',
    goBack: `history.pushState(1, '', '#one');
history.pushState(2, '', '#two');
const goBack = twice(() => history.back());`,
    report: `function report() {
  onerror = (message, file, line, column, error) => log(\`uncaught \${error.message}\`);
  onunhandledrejection = ({ reason }) => log(\`unhandled \${reason.message}\`);
  onrejectionhandled = () => log('handled');
}`,
  },
  openings: [
    form`report();\n${BLOCK}`,
    form`report();\nonload = () => setTimeout(${callback}, 40);`,
    form`report();\nonload = () => setTimeout(${callback}, 40);`,
    form`report();\nonload = () => setTimeout(requestAnimationFrame, 40, ${callback});`,
    form`report();\nbutton.onclick = ${callback};`,
  ],
  racyTopics: ['timers', 'frames', 'history', 'scheduler'],
  topics: {
    promises,
    awaits,
    timers,
    tasks: [
      form`setTimeout(${callback});`,
      form`addEventListener('message', ${callback}, { once: true }); postMessage(0);`,
    ],
    errors: errorsWith(['queueMicrotask', 'setTimeout']),
    messages: [
      form`${port}.postMessage(0);`,
      form`${port}.onmessage = ${repeated};`,
      form`{ const { port1, port2 } = channels[${slot}]; port1.onmessage = ${repeated}; port2.postMessage(0); }`,
      form`{ const { port1, port2 } = new MessageChannel(); port1.onmessage = ${callback}; port2.postMessage(0); }`,
      form`addEventListener('message', ${repeated}); postMessage(0);`,
    ],
    events: [
      form`${element}.addEventListener('click', ${repeated}, ${['false', 'true', '{ once: true }']});`,
      form`${element}.addEventListener('click', twice((event) => { ${BLOCK} ${[
        'event.stopPropagation();',
        'event.stopImmediatePropagation();',
        form`throw ${error};`,
      ]} }));`,
      form`${element}.${['click()', "dispatchEvent(new Event('click', { bubbles: true }))"]};`,
    ],
    mutations: [
      form`(observers[${slot}] = new MutationObserver(twice((records) => { log(\`\${records.length} records\`); ${BLOCK} }))).observe(${element}, { attributes: true, childList: true, subtree: true });`,
      form`${element}.${[form`setAttribute('title', ${LABEL})`, "append('text')"]};`,
      [form`inner.id = ${LABEL};`, form`observers[${slot}]?.${['disconnect', 'takeRecords']}();`],
    ],
    frames: [
      form`requestAnimationFrame(${callback});`,
      form`frames[${slot}] = requestAnimationFrame(${callback});`,
      [form`cancelAnimationFrame(frames[${slot}] ?? 0);`, form`requestIdleCallback(${callback});`],
    ],
    history: [
      form`addEventListener('${['popstate', 'hashchange']}', ${repeated});`,
      form`addEventListener('hashchange', ${repeated}); location.hash = ${LABEL};`,
      [form`history.pushState(0, '', '#' + ${LABEL});`, form`goBack();`],
    ],
    scheduler: [
      form`scheduler.postTask(${callback}, { priority: ${priority} });`,
      form`scheduler.yield().then(${callback});`,
    ],
  },
};

export const grammars = { node, node10, browser };
