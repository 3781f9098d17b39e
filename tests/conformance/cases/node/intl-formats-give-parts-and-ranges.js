// Each formatter of Intl gives text, parts and ranges, and tells the options that it resolved.
// @hosts node
// @order fixed
const show = (...values) => console.log(JSON.stringify(values));
const time = Date.UTC(2024, 2, 4, 0, 5, 7, 89);
for (const options of [
  { dateStyle: 'long', timeStyle: 'full', timeZone: 'america/los_angeles' },
  { timeStyle: 'short', hour12: false, timeZone: '+05:30' },
  { hour: 'numeric', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 2, hourCycle: 'h11', timeZone: 'UTC' },
  { month: 'short', day: 'numeric', year: 'numeric', numberingSystem: 'arab', timeZone: 'Africa/Cairo' },
]) {
  const format = Intl.DateTimeFormat('en-US', options);
  show(format.resolvedOptions(), format.format(time), format.formatToParts(time), format.format(-1e14));
  show(format.formatRangeToParts(time, time + 4e6), format.formatRange(time, time + 4e9));
}
for (const options of [
  { style: 'percent', signDisplay: 'exceptZero' },
  { style: 'currency', currency: 'jpy' },
  { style: 'unit', unit: 'kilometer-per-hour', unitDisplay: 'long', maximumSignificantDigits: 2 },
  { notation: 'compact' },
  { notation: 'engineering', roundingMode: 'floor', trailingZeroDisplay: 'stripIfInteger' },
  { roundingIncrement: 25, minimumFractionDigits: 2, maximumFractionDigits: 2, useGrouping: false },
]) {
  const format = Intl.NumberFormat('en-US', options);
  show(format.resolvedOptions(), [-0, 2.4, 98765432n, '1.00000000000000000009e20'].map(format.format));
  show([-1234.5, NaN].map((n) => format.formatToParts(n)), format.formatRangeToParts(3, 50), format.formatRange(3, 3));
}
const plurals = new Intl.PluralRules('ru');
show(plurals.resolvedOptions(), [1, 2, 5, 1.5].map((n) => plurals.select(n)), plurals.selectRange(1, 2));
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
show(relative.resolvedOptions(), relative.format(-1, 'days'), relative.formatToParts(1234.5, 'week'));
const list = new Intl.ListFormat('es', { type: 'disjunction' });
show(list.resolvedOptions(), list.format([]), list.formatToParts(['uno', 'dos', 'ocho']));
for (const style of ['long', 'digital']) {
  const format = new Intl.DurationFormat('en', { style });
  show(format.format({ days: -2, seconds: -1, milliseconds: -50 }), format.formatToParts({ hours: 1, seconds: 3 }));
}
