// Who hears of a change depends on the node's ancestors of that moment, in small trees and large.
// @hosts browser
// @order fixed
const chain = (top, depth) => depth ? chain(top.appendChild(document.createElement('p')), depth - 1) : top;
const watch = (name, node) => {
  const observer = new MutationObserver(() => {});
  observer.observe(node, { attributes: true, subtree: true });
  return { name, observer };
};
for (const depth of [3, 200]) {
  const [left, right, branch] = [0, 0, 0].map(() => document.createElement('div'));
  const middle = chain(branch, depth), leaf = chain(middle, depth);
  const watchers = [watch('left', left), watch('right', right)];
  const touch = (when) => {
    leaf.id = when;
    console.log(when + ':', watchers.filter(({ observer }) => observer.takeRecords().length).map(({ name }) => name).join());
  };
  touch('apart');
  left.append(branch);
  touch('inserted');
  watchers.push(watch('middle', middle));
  touch('watched from nearer');
  right.append(middle);
  touch('moved');
  watchers[0].observer.disconnect();
  watchers[2].observer.disconnect();
  touch('disconnected');
}
