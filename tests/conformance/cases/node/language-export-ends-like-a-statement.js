// An exported declaration ends at a semicolon or a line's end.
// @hosts node
// @order fixed
(async () => {
  for (const text of ['export const n = 1 1;', 'export let n = 1\n2', 'export var n = 1; 2']) {
    const url = `data:text/javascript,${encodeURIComponent(text)}`;
    console.log(await import(url).then(({ n }) => n, (error) => error.name));
  }
})();
