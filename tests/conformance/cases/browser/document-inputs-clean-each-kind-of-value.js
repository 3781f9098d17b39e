// Each type of input cleans its value in its own way, and reads it as a number.
// @hosts browser
// @order fixed
const cases = {
  text: ['a\r\nb'],
  email: [' a@b \n'],
  color: ['#ABCDEF', 'nope'],
  number: ['1e3', '1.', '-.5', '+1', ' 1', '1e999'],
  range: ['', '-3', '2.5', '7.4'],
  date: ['2024-02-29', '2023-02-29', '2024-12-31', '1969-01-01', '2024-1-1'],
  month: ['2024-03', '2024-13'],
  week: ['2020-W53', '2021-W53', '1965-W01'],
  time: ['13:05', '13:05:09.5', '24:00'],
  'datetime-local': ['2024-05-06T07:08'],
};
for (const [type, values] of Object.entries(cases)) {
  for (const value of values) {
    const input = Object.assign(document.createElement('input'), { type, value });
    const [cleaned, number] = [input.value, input.valueAsNumber];
    if (!Number.isNaN(number)) input.valueAsNumber = number;
    console.log(type, JSON.stringify(cleaned), String(number), input.value, String(input.valueAsDate?.toISOString()));
  }
}
document.body.innerHTML = '<input type=range min=0 max=1 step=0.1 value=0.26><input type=number min=1 max=8 step=3 value=2>';
const [range, number] = document.body.children;
console.log(range.value);
for (const move of ['stepUp', 'stepUp', 'stepUp', 'stepDown']) {
  number[move]();
  console.log(number.value);
}
const changing = Object.assign(document.createElement('input'), { value: 'kept', type: 'radio' });
console.log(changing.outerHTML);
