// A missing script fires a plain error event; an error that nobody cancels goes on to the window.
// @hosts browser
// @order fixed
try { new Worker('file:///a.js'); } catch (error) { console.log(error.name); }
new Worker('support/absent.js').onerror = (event) => {
  console.log(event.constructor.name, event.cancelable);
  new Worker(URL.createObjectURL(new Blob(['\nthrow new RangeError("far")']))).onerror = ({ message, lineno }) => console.log('worker:', message, lineno);
};
addEventListener('error', (event) => {
  console.log('window:', event.message);
  event.preventDefault();
});
