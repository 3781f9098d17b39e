// import() answers only after the microtasks of the module's top level, however many they are.
// @hosts browser
// @order fixed
window.chain = (left) => queueMicrotask(() => left > 1 ? chain(left - 1) : console.log('last job'));
(async () => {
  const wait = 'await new Promise((resolve) => setTimeout(resolve))';
  for (const text of ['chain(6)', 'chain(6); throw 1', 'await 0; chain(6)', wait + '; chain(6)']) {
    const url = 'data:text/javascript,' + text;
    await import(url).then(() => console.log('imported'), () => console.log('rejected'));
  }
})();
