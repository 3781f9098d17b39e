// A TreeWalker reaches parents, children and siblings through the nodes that it skips.
// @hosts browser
// @order fixed
document.body.innerHTML = '<div id=root><p id=a><i id=b></i><s id=skip><i id=c></i></s></p><u id=reject><i id=d></i></u><s id=skip2><p id=e><i id=f></i></p></s></div>';
const root = document.body.firstChild;
const filter = { acceptNode: ({ localName }) => ({ s: NodeFilter.FILTER_SKIP, u: NodeFilter.FILTER_REJECT })[localName] ?? NodeFilter.FILTER_ACCEPT };
const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT, filter);
for (const move of ['parentNode', 'firstChild', 'lastChild', 'nextSibling', 'previousSibling', 'nextNode', 'previousNode']) {
  const reached = [root, ...root.querySelectorAll('*')].map((start) => {
    walker.currentNode = start;
    return walker[move]()?.id ?? '-';
  });
  console.log(move, reached.join(' '));
}
const all = [...root.querySelectorAll('p, i')];
console.log(all.map((one) => all.map((other) => one.compareDocumentPosition(other)).join()).join(' '));
console.log(root.isEqualNode(root.cloneNode(true)), root.isEqualNode(root.cloneNode()));
