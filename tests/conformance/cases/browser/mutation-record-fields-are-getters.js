// A record's fields are getters of its prototype. Its lists show the nodes as of the change.
// @hosts browser
// @order fixed
const list = document.body.appendChild(document.createElement('ul'));
list.innerHTML = '<li>a</li><li>b</li>';
const observer = new MutationObserver(() => {});
observer.observe(list, { childList: true, attributeOldValue: true });
list.replaceChildren('c', document.createElement('hr'), 'd');
list.id = 'first';
list.id = 'second';
list.textContent = '';

for (const record of observer.takeRecords()) {
  const fields = [];
  for (const key in record) {
    const value = record[key];
    const isList = value instanceof NodeList;
    fields.push(`${key}=${isList ? Array.from(value, (node) => node.nodeName) : value}`);
  }
  console.log(fields.join(' '));
  const { addedNodes, removedNodes } = record;
  console.log(JSON.stringify(record), addedNodes === record.addedNodes, addedNodes === removedNodes);
}
try {
  MutationRecord.prototype.addedNodes;
} catch (error) {
  console.log(String(error));
}
