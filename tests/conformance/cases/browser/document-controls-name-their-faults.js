// A control names the constraints that it breaks, and a form is invalid if one of its controls is.
// @hosts browser
// @order fixed
const controls = [
  '<input required>', '<input required disabled>', '<input required readonly>', '<input type=checkbox required>',
  '<input type=radio name=r required><input type=radio name=r checked>', '<input type=email value=ab>',
  '<input type=email multiple value="a@b.c, d@e">', '<input type=url value=nope>', '<input type=url value="https://a.b/c">',
  '<input pattern="\\d{3}-\\d" value=123-4>', '<input pattern="[a-z]+" value=aB>', '<input pattern="(" value=a>',
  '<input minlength=3 value=a>', '<input type=number min=2 value=1>', '<input type=number max=2 value=3>',
  '<input type=number min=0 step=0.1 value=0.3>', '<select required><option value="">pick<option>a</select>',
  '<textarea required></textarea>', '<fieldset disabled><input required></fieldset>',
];
const form = document.body.appendChild(document.createElement('form'));
for (const html of controls) {
  form.innerHTML = html;
  const control = form.querySelector('input, select, textarea');
  const faults = [];
  for (const name in control.validity) if (control.validity[name]) faults.push(name);
  console.log(html, control.willValidate, faults.join(), form.checkValidity(), control.matches(':invalid'), control.validationMessage);
}
form.innerHTML = '<input id=a><input id=b type=date min=2020-01-02 value=2020-01-01><button formnovalidate></button>';
form.addEventListener('invalid', ({ target }) => console.log('invalid', target.id), true);
form.onsubmit = () => Boolean(console.log('submit'));
form.a.setCustomValidity('taken');
form.requestSubmit();
console.log(document.activeElement.id, form.a.validationMessage, form.matches(':invalid'));
form.lastChild.click();
