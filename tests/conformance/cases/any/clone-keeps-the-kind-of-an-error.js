// An error's clone has its standard class, message, stack and cause, and nothing else.
// @hosts node browser
// @order fixed
class Special extends RangeError {}
const looped = new Error('looped');
looped.cause = looped;
for (const error of [
  Object.assign(new TypeError('plain', { cause: { depth: 1 } }), { code: 'lost' }), new Special('special'), new Error(),
  Object.assign(new SyntaxError('renamed'), { name: 'Other' }), new DOMException('gone', 'AbortError'),
]) {
  const copy = structuredClone(error);
  console.log(copy.constructor.name, copy.name, `"${copy.message}"`, String(copy.code), String(copy.cause?.depth), Object.keys(copy).length);
}
console.log(structuredClone(looped).stack === looped.stack);
const file = structuredClone(new File(['abc'], 'a.txt', { type: 'text/plain', lastModified: 7 }));
file.text().then((text) => console.log(text, file.type, structuredClone(new Blob(['é'])).size));
