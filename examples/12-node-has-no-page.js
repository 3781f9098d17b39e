// MutationObserver and the render step belong to the browser;
// Node has neither.
if (typeof MutationObserver === 'undefined') {
  console.log('no MutationObserver');
} else {
  new MutationObserver(() => console.log('a microtask reports the change')).observe(document.body, {
    attributes: true,
  });
  document.body.id = 'changed';
}

if (typeof requestAnimationFrame === 'undefined') {
  console.log('no render step');
} else {
  requestAnimationFrame(() => console.log('a frame is about to be drawn'));
}

// @hosts node node10 browser
// @order fixed
