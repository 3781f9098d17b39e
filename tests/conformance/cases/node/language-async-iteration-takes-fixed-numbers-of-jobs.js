// Every way to use and to leave an async iterator takes a fixed number of jobs, which differs on Node 10.
// @hosts node node10
// @order fixed
let job, lines;
const log = (text) => lines.push(`${text}@${job}`);
const kindOf = (value) => (value instanceof Error ? value.name : typeof value);
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', () => {});

const values = {
  plain: () => 1,
  fulfilled: () => Promise.resolve(1),
  rejected: () => Promise.reject('reason'),
  thenable: () => ({ then(resolve) { log('then'); resolve(2); } }),
};
const iterables = {
  async *yields(value) { try { yield value(); yield 2; } finally { log('finally'); } },
  async *awaitsLast(value) { try { yield 1; } finally { await value(); log('finally'); } },
  async *returns(value) { yield 1; return value(); },
  *plain(value) { try { yield value(); yield 2; } finally { log('finally'); } },
  array: (value) => [value(), 2],
  withReturn: (value) => Object.assign(iterables.bare(() => 1), { return() { log('return'); return value(); } }),
  bare: (value) => ({ count: 0, [Symbol.asyncIterator]() { return this; }, next() { return { done: this.count++ > 1, value: value() }; } }),
};
function request(generator, methods, value) {
  const answers = methods.map((method) =>
    generator[method](value).then(({ done }) => log(`${method} ${done}`), (error) => log(`${method} ${kindOf(error)}`)));
  return answers.pop();
}
async function* relay(iterable) { for await (const value of iterable) yield value; }
async function* delegate(iterable) { try { yield* iterable; } finally { log('outer'); } }
const uses = {
  async finish(iterable) { for await (const value of iterable) log('step'); },
  async break(iterable) { for await (const value of iterable) break; },
  async throw(iterable) { for await (const value of iterable) throw 'thrown'; },
  async return(iterable) { for await (const value of iterable) return 1; },
  relay: (iterable) => request(relay(iterable), ['next', 'return', 'next']),
  delegate: (iterable) => request(delegate(iterable), ['next', 'next', 'next', 'next']),
  delegateThrow: (iterable) => request(delegate(iterable), ['next', 'throw', 'next'], 1),
  delegateReturn: (iterable, value) => request(delegate(iterable), ['next', 'return', 'next'], value()),
};

const count = () => job < 50 && Promise.resolve().then(() => { job++; count(); });
(async () => {
  for (const use in uses) for (const iterable in iterables) for (const value in values) {
    job = 0;
    lines = [];
    count();
    uses[use](iterables[iterable](values[value]), values[value]).then(() => log('done'), (error) => log(kindOf(error)));
    await new Promise(setImmediate);
    console.log(use, iterable, value, lines.join(' '));
  }
})();
