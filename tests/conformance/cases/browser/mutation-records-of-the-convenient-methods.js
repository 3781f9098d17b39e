// The records that append, before, replaceWith, replaceChildren, outerHTML, style and classList make.
// @hosts browser
// @order fixed
const box = document.body.appendChild(document.createElement('div'));
box.innerHTML = '<a></a><b></b><i>text</i>';
const observer = new MutationObserver(() => {});
observer.observe(box, { childList: true, subtree: true, attributes: true, characterData: true });
const names = (nodes) => Array.from(nodes, (node) => node.nodeName).join();
function step(name, change) {
  change(...box.children);
  const records = observer.takeRecords().map((record) => record.type === 'childList'
    ? '+[' + names(record.addedNodes) + '] -[' + names(record.removedNodes) + ']'
    : (record.attributeName ?? record.type));
  console.log(name + ': ' + (records.join('; ') || 'no record') + ' => ' + box.innerHTML);
}
step('textContent over text', (a, b, i) => { i.textContent = 'other'; });
step('the same textContent', (a, b, i) => { i.textContent = 'other'; });
step('innerHTML over text', (a, b, i) => { i.innerHTML = 'plain'; });
step('innerText over text', (a, b, i) => { i.innerText = 'inner'; });
step('append', (a) => box.append('x', a));
step('before', (b, i, a) => b.before(a, 'y'));
step('replaceWith', (a, b) => b.replaceWith(document.createElement('u')));
step('outerHTML', (a) => { a.outerHTML = '<s></s><q></q>'; });
step('insertAdjacentHTML', (s) => s.insertAdjacentHTML('afterend', '<br>'));
step('style', (s) => { s.style.color = 'red'; s.style.color = 'red'; s.style.marginTop = '1px'; });
step('classList', (s) => { s.classList.remove('no'); s.classList.add('a'); s.classList.add('a'); s.classList.toggle('a', true); });
step('hidden', (s) => { s.hidden = true; s.hidden = false; });
step('splitText', () => box.querySelector('i').firstChild.splitText(2));
step('normalize', () => box.querySelector('i').normalize());
step('replaceChildren', (s) => box.replaceChildren(s));
