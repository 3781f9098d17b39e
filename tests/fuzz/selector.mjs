// Selectors: any text is refused with a SyntaxError, or means the same to every method.
document.body.innerHTML = `
  <ul id=a class="b c" lang=en-GB><li>1<li class=b><a href="/x y">2</a><li><p></p></ul>
  <form><input type=checkbox checked><input disabled name=é></form>
  <svg viewBox="0 0 1 1"><foreignObject><b id=1></b></foreignObject></svg>`;
const elements = [...document.querySelectorAll('*')];

globalThis.check = (bytes, selector) => {
  let found;
  try {
    found = [...document.querySelectorAll(selector)];
  } catch (error) {
    if (error.name === 'SyntaxError') return;
    throw error;
  }
  if (document.querySelector(selector) !== (found[0] ?? null)) throw new Error('another first');
  // :scope, in any spelling, stands for the receiver.
  if (/scope|\\/i.test(selector)) return;
  for (const element of elements) {
    if (element.matches(selector) !== found.includes(element)) throw new Error('another match');
  }
};
