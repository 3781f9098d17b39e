// :nth-child() can count only the siblings that match a selector. A table makes its own parts.
// @hosts browser
// @order fixed
document.body.innerHTML = `<style>p:nth-child(1 of #b) { color: red } #b { color: blue }</style>
  <p id=a class=x></p><p id=b></p><p id=c class=x></p> <i id=d class=x></i><p id=e class=x></p>`;
for (const selector of [
  ':nth-child(2 of .x)',
  ':nth-child(odd of .x)',
  ':nth-last-child(-n + 2 of p.x, #b)',
  ':nth-child(2n of .x)',
  ':nth-of-type(1 of .x)',
  ':nth-child(1 of)',
  ':nth-child(1of .x)',
]) {
  try {
    console.log(selector, [...document.body.querySelectorAll(selector)].map(({ id }) => id).join());
  } catch (error) {
    console.log(selector, error.name);
  }
}
console.log(getComputedStyle(document.getElementById('b')).color);

const table = document.createElement('table');
table.insertRow();
console.log(table.createTFoot() === table.createTFoot(), table.createCaption() === table.caption);
table.createTHead();
console.log(table.innerHTML);
table.deleteCaption();
table.deleteTHead();
table.deleteTFoot();
console.log(table.innerHTML, screen.width >= innerWidth);
