// Language tags get their canonical form and their best match, and each context has its own Intl.
// @hosts node
// @order fixed
const show = (...values) => console.log(JSON.stringify(values));
show(Intl.getCanonicalLocales(['EN-us', 'en-US', 'iw', 'sh', 'hy-SU', 'en-u-kn-true-ca-islamicc', 'en-z-aa-a-bb-x-u']));
show(Intl.NumberFormat.supportedLocalesOf(['de-XX-u-nu-arab', 'xx']), Intl.supportedValuesOf('calendar'));
show(Intl.Collator(['xx', 'de-u-co-phonebk-kn-kf-upper'], { caseFirst: 'lower' }).resolvedOptions());
const locale = new Intl.Locale('zh-u-hc-h12', { region: 'tw', numeric: true });
show(`${locale}`, locale.baseName, locale.numeric, `${locale.maximize()}`, `${locale.maximize().minimize()}`);
const egypt = new Intl.Locale('ar-EG');
show(egypt.getWeekInfo(), egypt.getTextInfo(), egypt.getTimeZones(), egypt.getNumberingSystems(), egypt.getHourCycles());
const codes = { language: 'de-AT', region: 'JP', script: 'Latn', currency: 'usd', calendar: 'gregory', dateTimeField: 'year' };
for (const [type, code] of Object.entries(codes)) show(new Intl.DisplayNames('fr', { type }).of(code));
for (const fallback of ['code', 'none']) show(new Intl.DisplayNames('en', { type: 'region', fallback }).of('QQ'));

const inner = require('vm').runInNewContext(`
  let own;
  try { (1).toLocaleString('x'); } catch (error) { own = error instanceof RangeError; }
  ({ Intl, own, parts: Intl.NumberFormat('de').formatToParts(1) instanceof Array });`);
show(inner.Intl === Intl, inner.own, inner.parts);
