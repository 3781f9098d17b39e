// Until `pageshow` is over, `location` replaces the entry. A link and pushState() add one all the same.
// @hosts browser
// @order fixed
const before = history.length;
const report = (what) => console.log(what, history.length - before);
Object.assign(document.createElement('a'), { href: '#link' }).click();
report('link');
history.pushState(null, '', '#pushed');
report('pushState');
location.assign('#assigned');
report('assign');
for (const type of ['load', 'pageshow']) {
  addEventListener(type, () => {
    location.hash = type;
    report(type);
  });
}
addEventListener('pageshow', () => setTimeout(() => {
  location.href = '#later';
  report('later');
}));
