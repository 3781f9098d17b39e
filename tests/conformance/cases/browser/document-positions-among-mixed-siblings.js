// :nth-… counts the same whatever was counted before it.
// @hosts browser
// @order fixed
const run = '<p></p>text<p><b></b><b></b><i></i><b></b></p><div></div><p></p><div><b></b></div>';
document.body.innerHTML = run.repeat(2);
const all = [...document.body.querySelectorAll('*')];
for (const name of ['child', 'last-child', 'of-type', 'last-of-type']) {
  for (const selector of [`:nth-${name}(odd)`, `:nth-${name}(3n+2) b`, `:nth-${name}(2n) ~ div`]) {
    console.log(selector, [...document.body.querySelectorAll(selector)].map((found) => all.indexOf(found)).join());
  }
}
