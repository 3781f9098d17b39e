// A form's submit and reset are captured by a form around it, but do not bubble to it.
// @hosts browser
// @order fixed
const outer = document.body.appendChild(document.createElement('form'));
const inner = outer.appendChild(document.createElement('form'));
inner.innerHTML = '<button></button><input type="reset"><select></select><progress max="4"></progress><output></output>';
for (const type of ['submit', 'reset']) {
  for (const [name, target] of Object.entries({ inner, outer, window })) {
    for (const capture of [true, false]) {
      target.addEventListener(type, (event) => event.preventDefault(console.log(type, name, capture)), capture);
    }
  }
}
const [submit, reset, select, progress, output] = inner.children;
submit.click();
reset.click();

select.add(new Option('Two', '2'));
select.add(new Option('One'), 0);
output.value = progress.value = 3;
console.log(select.innerHTML, progress.value / progress.max, output.textContent, { select }, inner.children);
