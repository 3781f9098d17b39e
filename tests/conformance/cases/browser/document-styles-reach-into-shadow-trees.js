// A shadow tree has its own sheets, which also style its host and what it slots, and only inherits.
// @hosts browser
// @order fixed
document.body.innerHTML = '<style>b { display: table } div { color: #123 } i:nth-child(2n) { display: none }</style><div class=on><i></i><i></i><u slot=none></u></div>';
const host = document.body.lastChild;
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<style>::slotted(i) { display: flex } :host(.on) > b { visibility: hidden }</style><b></b><slot></slot><svg></svg>';
const sheet = new CSSStyleSheet();
root.adoptedStyleSheets = [sheet];
const show = () => console.log([host, ...host.children, root.children[1]].map((element) => {
  const { display, color } = getComputedStyle(element);
  return `${display} ${color} ${element.checkVisibility({ visibilityProperty: true })}`;
}).join(' | '));
show();
sheet.replaceSync(':host { display: grid; color: red } b { display: block }');
host.className = '';
host.firstChild.remove();
show();
sheet.insertRule('b { display: none }', 2);
show();
root.adoptedStyleSheets = [];
root.firstChild.firstChild.data = 'b { display: list-item }';
show();
for (const query of ['(400px < width <= 100em)', 'not print', '(max-width: 10px), (hover: hover)', 'screen and (prefers-reduced-motion)', '(min-width: 9999px) or (orientation: landscape)']) {
  console.log(query, matchMedia(query).matches);
}
const group = root.lastChild.appendChild(document.createElementNS(root.lastChild.namespaceURI, 'g'));
group.innerHTML = '<circle/><text>a</text>';
console.log(group.firstChild.constructor.name, group.innerHTML);
