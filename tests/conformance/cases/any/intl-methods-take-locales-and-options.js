// Every locale method takes locales and options, reads them anew at each call, and checks them.
// @hosts node browser
// @order fixed
console.log('I'.toLocaleLowerCase('tr'), 'iß'.toLocaleUpperCase(['tr']), 'iß'.toLocaleUpperCase('en'));
console.log([1234.5, new Date(0), null].toLocaleString('de', { timeZone: 'UTC' }));
console.log(new Float64Array([1e4]).toLocaleString('de'), (10n ** 20n).toLocaleString('en-IN'));
console.log('a'.localeCompare('B'), 'é'.localeCompare('e\u0301'), new Date(NaN).toLocaleString('x'));
const options = {};
for (const digits of [1, 2]) {
  options.minimumFractionDigits = digits;
  console.log((1).toLocaleString('en', options), (1).toLocaleString('en', Object.create(options)));
}
for (const call of [
  () => (1).toLocaleString('en_US'),
  () => (1).toLocaleString(''),
  () => (1).toLocaleString([1]),
  () => (1).toLocaleString('en', { style: 'currency' }),
  () => (1).toLocaleString('en', { style: 'unit', unit: 'furlong' }),
  () => (1).toLocaleString('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 }),
  () => 'a'.localeCompare('b', 'en', { sensitivity: 'high' }),
  () => new Date(0).toLocaleString('en', { timeZone: 'Mars/Olympus' }),
  () => new Date(0).toLocaleString('en', { dateStyle: 'long', year: 'numeric' }),
  () => new Date(0).toLocaleDateString('en', { timeStyle: 'short' }),
  () => Date.prototype.toLocaleString.call(0),
]) {
  try {
    console.log(call());
  } catch (error) {
    console.log(error.name);
  }
}
