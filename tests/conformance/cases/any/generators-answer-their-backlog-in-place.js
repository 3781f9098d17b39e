// The requests queued on an async generator are answered in the very job in which it ends, between other chains' jobs.
// @hosts node browser
// @order fixed
let jobs = 0;
(function count() { if (++jobs < 30) Promise.resolve().then(count); })();
function ask(name, generator, methods) {
  methods.forEach((method, index) => generator[method](index).then(
    ({ value, done }) => console.log(`${name} ${method} ${value} ${done} at job ${jobs}`),
    (reason) => console.log(`${name} ${method} rejects ${reason} at job ${jobs}`),
  ));
}
const ends = (async function* () { yield 'only'; await null; })();
ask('ends', ends, ['next', 'next', 'next', 'throw', 'return', 'next', 'next']);
ask('throws', (async function* () { await null; throw 'thrown'; })(), ['next', 'next', 'next', 'next']);
ask('unstarted', (async function* () {})(), ['return', 'next', 'return', 'next']);
setTimeout(() => ask('later', ends, ['next', 'return', 'next']));
