// The call of import() queues its task, and a bad specifier is rejected before any job has run.
// @hosts browser
// @order timed
const load = (label) => import('./support/module-plain.mjs').then(() => console.log(label));
load('loaded').then(() => {
  onmessage = ({ data }) => console.log(data);
  queueMicrotask(() => postMessage('message from an earlier job'));
  load('first import');
  postMessage('message between them');
  load('second import');
  import('no-such-package').catch((error) => console.log(error.name));
  queueMicrotask(() => console.log('a later job'));
  console.log(String(load).includes("import('./support"));
});
