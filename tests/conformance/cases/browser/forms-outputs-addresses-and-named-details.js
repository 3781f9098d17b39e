// An <output> is reset, a list of addresses is trimmed, and <details> of one name exclude each other.
// @hosts browser
// @order timed
document.body.innerHTML = `<form><output>none</output><input type=email multiple value=" a@b.c , d@e.f ">
  <input id=day type=date><input id=fixed type=time readonly></form>
  <p id=note contenteditable><b id=bold></b><i id=locked contenteditable=false></i></p>
  <details id=one name=faq></details><details id=two name=faq></details><details id=lone></details>`;
const [form] = document.forms;
const [output, addresses] = form.elements;

output.value = 'three';
console.log(output.value, output.defaultValue);
output.defaultValue = 'nothing';
console.log(output.value);
form.reset();
console.log(output.value);

console.log(addresses.value);
addresses.value = 'x@y.z ,, \tw@y.z, ';
console.log(addresses.value);

const ids = (selector) => [...document.querySelectorAll(selector)].map(({ id }) => id).join();
console.log(ids('[id]:read-write'));

addEventListener('toggle', ({ target, newState }) => console.log(target.id, newState), true);
lone.open = one.open = true;
setTimeout(() => {
  two.open = true;
  console.log(ids('[open]'));
}, 50);
