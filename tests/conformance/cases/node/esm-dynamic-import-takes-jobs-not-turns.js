// import() waits for no loop turn: it takes a fixed number of promise jobs, fewer for a loaded module or a failure.
// @hosts node
// @order fixed
async function measure(specifier) {
  let jobs = 0;
  (function count() { if (jobs++ < 40) Promise.resolve().then(count); })();
  const report = (outcome) => () => console.log(`${specifier} ${outcome} at job ${jobs}`);
  import(specifier).then(report('loads'), report('fails'));
  await new Promise(setImmediate);
}
(async () => {
  for (const name of ['imports-sibling.mjs', 'imports-sibling.mjs', 'queues-jobs.cjs', 'throws.mjs', 'throws.mjs', 'missing.mjs']) {
    await measure(`./support/${name}`);
  }
  await measure('node:path');
  await measure('data:text/javascript,await 0');
})();
