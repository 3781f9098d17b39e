// HTML, through the limits around Gumbo into nodes and back: any text is refused with a RangeError,
// or gives a tree whose copy reads the same. The first byte picks the element that it is for.
const contexts = ['div', 'html', 'table', 'tr', 'select', 'template', 'textarea', 'script'];

globalThis.check = (bytes, text) => {
  const element = document.createElement(contexts[(bytes[0] ?? 0) % contexts.length]);
  try {
    element.innerHTML = text.slice(1);
  } catch (error) {
    if (error.name === 'RangeError') return;
    throw error;
  }
  if (element.cloneNode(true).outerHTML !== element.outerHTML) throw new Error('another copy');
};
