// A blob lives in another process, so reading it is slower than the tasks that are ready.
// @hosts browser
// @order timed
addEventListener('load', () => setTimeout(() => {
  new Blob(['blob']).text().then(console.log);
  setTimeout(() => console.log('timer'));
}, 50));
