// A walk over Headers keeps its position in the sorted list, and so sees what is added or removed on the way.
// @hosts node
// @order fixed
function walk(change) {
  const headers = new Headers({ b: '1', d: '2', f: '3', 'set-cookie': 'x' });
  const seen = [];
  for (const [name, value] of headers) if (seen.push(`${name}=${value}`) === 2) change(headers);
  console.log(seen.join(' '));
}
walk((headers) => headers.append('e', '4'));
walk((headers) => headers.append('a', '4'));
walk((headers) => headers.delete('b'));
walk((headers) => headers.set('f', '4'));
walk((headers) => headers.append('set-cookie', 'y'));
