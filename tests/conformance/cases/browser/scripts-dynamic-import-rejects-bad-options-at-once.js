// import() with options of the wrong shape gives a promise that is already rejected.
// @hosts browser
// @order fixed
for (const options of [5, null, { with: 5 }, { with: { type: 5 } }]) {
  import('./never-asked-for.js', options).catch((error) => console.log(error.name));
}
queueMicrotask(() => console.log('microtask'));
