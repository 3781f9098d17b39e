// Listeners outside a shadow tree see its host, also as the related target, and no path into a closed one.
// @hosts browser
// @order fixed
const make = (parent, id) => Object.assign(parent.appendChild(document.createElement('div')), { id });
const outer = make(document.body, 'outer');
const light = make(outer, 'light');
const open = outer.attachShadow({ mode: 'open' });
const inner = make(open, 'inner');
inner.innerHTML = '<slot id=slot></slot>';
const closed = inner.attachShadow({ mode: 'closed' });
const [a, b] = [make(closed, 'a'), make(closed, 'b')];
a.innerHTML = '<slot id=deep></slot>';
const name = (node) => node?.id || node?.nodeName || String(node && 'window');
for (const node of [document, outer, inner, a]) {
  for (const capture of [true, false]) {
    node.addEventListener('ping', (event) => console.log(name(node), event.eventPhase, name(event.target), name(event.relatedTarget), event.composedPath().map(name).join()), capture);
  }
}
for (const [target, options] of [[a, { composed: true }], [a, { bubbles: true }], [a, { composed: true, relatedTarget: b }], [a, { composed: true, bubbles: true, relatedTarget: light }], [light, { bubbles: true }]]) {
  const event = new MouseEvent('ping', options);
  target.dispatchEvent(event);
  console.log('afterwards', name(event.target));
}
