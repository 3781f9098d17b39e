// Timers that a script sets run before or after the page has loaded.
// @hosts browser
// @order racy
setTimeout(() => console.log('0 ms'));
setTimeout(() => console.log('2 ms'), 2);
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
addEventListener('load', () => console.log('load'));
