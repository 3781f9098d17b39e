// Search parameters, their URL and form data, under seeded changes, also while an iterator is open.
// @hosts node browser
// @order fixed
let seed = 1;
const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
const texts = ['a', 'b', 'c', '', 'é ', "+&=~!'(*", '%zz', '\ud800'];
const text = () => texts[pick(texts.length)];
const url = new URL('http://a.test/?a=1&&b&=%E9%C3%A9+#h');
for (const list of [url.searchParams, new FormData()]) {
  const isParams = list instanceof URLSearchParams;
  let iterator = list.entries();
  const actions = [
    () => list.append(text(), text()), () => list.append(text(), text()), () => list.append(text(), text()),
    () => list.set(text(), text()), () => list.delete(text()), () => list.get(text()), () => list.getAll(text()),
    () => list.has(text()), () => [...list.keys()], () => iterator.next().value ?? void (iterator = list.entries()),
    ...(isParams ? [() => list.sort(), () => list.delete(text(), text()), () => list.has(text(), text()), () => list.size,
      () => url.href, () => url.search, () => (url.search += '&c=d'), () => (url.hash = text())] : []),
  ];
  for (let line = 0; line < 12; line++)
    console.log(JSON.stringify(Array.from({ length: 25 }, () => actions[pick(actions.length)]())));
}
