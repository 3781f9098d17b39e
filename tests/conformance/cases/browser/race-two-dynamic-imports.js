// Modules that are imported together arrive in either order.
// @hosts browser
// @order racy
addEventListener('load', () => {
  import('./support/module-plain.mjs');
  import('./support/worker-answer.mjs').then(() => console.log('other module'));
});
