// An error event has the line and column of the failure; for an Error that is thrown, where it was made.
// @hosts browser
// @order fixed
addEventListener('error', (event) => {
  event.preventDefault();
  console.log(event.message, event.lineno, event.colno, event.filename.split('/').pop());
});
const made = new Error('made earlier');
const text = 'a text';
setTimeout(() => { null.x; });
setTimeout(() => { throw new Error('at once'); });
setTimeout(() => { throw made; });
setTimeout(() => { throw text; });
setTimeout(() => { try { throw 4; } finally { text.length; } });
setTimeout(() => { try { unknown(); } catch (error) {
  throw error;
} });
setTimeout(() => { reportError(text); });
setTimeout(() => { reportError(made); });
