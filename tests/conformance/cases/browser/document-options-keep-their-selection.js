// An option keeps its selection as the list changes, and a form finds its controls wherever they are.
// @hosts browser
// @order fixed
document.body.innerHTML = `<form id=f><select name=s><option disabled>a<option> b  c <optgroup><option value=3>d</optgroup></select>
  <input type=radio name=r value=1 checked><input type=radio name=r value=2 checked><input name=title value=t></form>
  <input form=f name=outside value=o><input name=stray>`;
const form = document.forms.f;
const select = form.s;
const show = (label) => console.log(label, select.selectedIndex, JSON.stringify(select.value), select.selectedOptions.length, select.options.length);
show('start');
select.value = 'nope';
show('no such value');
select.add(new Option('e', '5'), 0);
show('added');
select.append(new Option('f', '6', true, true));
show('added a selected one');
select.options[3].selected = true;
show('chosen');
select.remove(3);
show('removed');
form.reset();
show('reset');
select.options.length = 0;
show('emptied');
console.log(form.r.value, form.r.length, form.elements.length, form.title.value, form.outside.form === form, form.stray);
form.r.value = '1';
form.addEventListener('formdata', ({ formData }) => formData.append('extra', 'x'));
console.log(String(new URLSearchParams(new FormData(form))));
