// Each tag has its interface, in its own namespace, also when it is parsed or cloned.
// @hosts browser
// @order fixed
const tags = 'a abbr audio blockquote br canvas caption col datalist dialog dl em h3 iframe ins label legend main meter nope optgroup picture pre search slot summary tfoot th time video x-y';
console.log(tags.split(' ').map((tag) => document.createElement(tag).constructor.name).join(' '));
const SVG = 'http://www.w3.org/2000/svg';
const svg = document.createElementNS(SVG, 'svg');
svg.innerHTML = '<g><path/><linearGradient/><use xlink:href="#a"/><foreignObject><b></b></foreignObject></g>';
for (const element of svg.cloneNode(true).querySelectorAll('*')) console.log(element.localName, element.constructor.name, element instanceof SVGGraphicsElement);
const use = svg.querySelector('use');
console.log(use.href.baseVal, use.getAttributeNS('http://www.w3.org/1999/xlink', 'href'), use.attributes[0].localName, use.ownerSVGElement === svg, use.outerHTML);
for (const [namespace, name] of [['urn:x', 'p:Item'], [null, 'plain'], ['http://www.w3.org/1998/Math/MathML', 'mi']]) {
  const element = document.createElementNS(namespace, name).cloneNode();
  console.log(element.constructor.name, String(element.namespaceURI), String(element.prefix), element.localName, element.tagName, 'style' in element);
}
