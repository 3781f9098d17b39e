// Whatever a program does to web streams, each step comes after as many jobs and ticks as in Node.
// @hosts node
// @order fixed
const [FIRST, COUNT] = [1, 40];
let seed, steps, jobs;
const pick = (...choices) => choices[((seed = (seed * 48271) % 2147483647) >> 4) % choices.length];
const note = (text) => steps.push(`${text}@${jobs}`);
const wait = async (count) => { while (count-- > 0) await 0; };
const watch = (name, promise) => promise.then((r) => note(r?.done ? `${name}.done` : name), (e) => note(`${name}!${e?.code ?? e}`));

/** A callback that answers at once, with a promise, or by failing. */
function step(name, work) {
  const style = pick('sync', 'sync', 'async', 'slow');
  let left = pick(1, 2, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9);
  const run = (...args) => { note(name); if (--left === 0) throw name; work?.(...args); };
  return { sync: run, async: async (...args) => run(...args), slow: (...args) => wait(3).then(() => run(...args)) }[style];
}
const strategy = () => pick(undefined, undefined, { highWaterMark: 0 }, { highWaterMark: 3 });
const room = () => pick(undefined, undefined, { highWaterMark: 3 });

function source() {
  let made = 0;
  const feed = (c) => (++made > 3 ? (c.close(), c.byobRequest?.respond(0)) : c.enqueue(new Uint8Array([made])));
  return pick(
    () => new ReadableStream({ pull: step('pull', feed), cancel: step('cancel') }, strategy()),
    () => new ReadableStream({ type: 'bytes', pull: step('pull', feed), cancel: step('cancel') }, strategy()),
    () => new ReadableStream({ start: step('start', (c) => [1, 2, 3, 4].forEach(() => feed(c))) }),
    () => ReadableStream.from([1, {}, Promise.resolve(3)]),
    () => ReadableStream.from((async function* () { try { yield 1; note('yield'); yield 2; } finally { note('finally'); } })()),
  )();
}
const sink = () => new WritableStream({ write: step('write'), close: step('close'), abort: step('abort') }, room());
const transform = () => new TransformStream(
  pick({}, { transform: step('map', (chunk, c) => c.enqueue(chunk)), flush: step('flush'), cancel: step('quit') }), room(), strategy());

async function write(stream) {
  const writer = stream.getWriter();
  watch('w.closed', writer.closed);
  for (let i = 0; i < 3; i++) { watch('ready', writer.ready); watch('wrote', writer.write(i)); await wait(pick(0, 1, 5)); }
  await watch('ended', pick(0, 0, 1) ? writer.abort('stop') : writer.close());
}

function consume(stream, depth = 0) {
  const deeper = [() => consume(stream.pipeThrough(transform()), depth + 1), () => stream.tee().forEach((branch) => consume(branch, depth + 1))];
  pick(
    async () => {
      const reader = stream.getReader(pick(0, 1) && 'byob' in stream ? { mode: 'byob' } : {});
      watch('closed', reader.closed);
      for (let i = pick(1, 5, 5); i > 0; i--) await watch('read', reader.read(new Uint8Array(2)));
      watch('cancelled', reader.cancel('enough'));
    },
    () => watch('loop', (async () => { for await (const _ of stream) { note('item'); if (!pick(0, 1, 1, 1, 1)) break; } })()),
    () => { const items = stream.values(); for (let i = 0; i < 3; i++) watch('next', items.next()); watch('return', items.return()); },
    () => watch('piped', stream.pipeTo(sink(), pick({}, {}, { preventClose: true, preventAbort: true, preventCancel: true }))),
    () => { const stop = new AbortController(); watch('piped', stream.pipeTo(sink(), stop)); wait(pick(0, 3, 8)).then(() => stop.abort('stop')); },
    ...(depth < 2 ? [...deeper, ...deeper] : []),
  )();
}

(async () => {
  for (let program = FIRST; program < FIRST + COUNT; program++) {
    [seed, steps, jobs] = [(program * 2654435761) % 2147483647, [], 0];
    (async () => { while (jobs < 300) { await 0; jobs++; } })();
    try {
      pick(
        () => consume(source()),
        () => consume(source()),
        () => { let left = 4; consume(Object.assign(new ReadableStream({ type: 'bytes', pull: step('pull', (c) => (left-- ? c.enqueue(new Uint8Array(1)) : c.error('dry'))) }), { byob: true })); },
        () => write(sink()),
        () => { const pair = transform(); write(pair.writable); consume(pair.readable); },
      )();
    } catch (error) { note(`threw ${error}`); }
    await new Promise(setImmediate);
    console.log(program, steps.join(' '));
  }
})();
