// HTML, through the limits around Gumbo into nodes and back: any text is refused with a RangeError,
// or gives a tree whose copy reads the same. The first byte picks the element that it is for, or a
// whole document.
const contexts = ['div', 'html', 'table', 'tr', 'select', 'template', 'textarea', 'script', null];

function parse(html, context) {
  if (!context) return new DOMParser().parseFromString(html, 'text/html').documentElement;
  return Object.assign(document.createElement(context), { innerHTML: html });
}

globalThis.check = (bytes, text) => {
  let element;
  try {
    element = parse(text.slice(1), contexts[(bytes[0] ?? 0) % contexts.length]);
  } catch (error) {
    if (error.name === 'RangeError') return;
    throw error;
  }
  if (element.cloneNode(true).outerHTML !== element.outerHTML) throw new Error('another copy');
};
