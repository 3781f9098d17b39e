// A NodeIterator goes on from where its node was, once that node has been removed.
// @hosts browser
// @order fixed
document.body.innerHTML = '<p id=a><i id=b></i></p><u id=c><i id=d></i></u><s id=e><u id=f></u><i id=g></i></s>';
const iterator = document.createNodeIterator(document.body, NodeFilter.SHOW_ELEMENT, ({ id }) => id !== 'e');
const seen = [];
for (let node; (node = iterator.nextNode()); ) {
  seen.push(node.id);
  if (node.localName === 'u') node.replaceWith(...node.childNodes);
}
for (let node; (node = iterator.previousNode()); ) seen.push(node.id);
console.log(seen.join(), iterator.pointerBeforeReferenceNode);
