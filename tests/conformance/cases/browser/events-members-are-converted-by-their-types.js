// An event's whole numbers are rounded, its lists are frozen, and a required member is required.
// @hosts browser
// @order fixed
const { lineno, colno } = new ErrorEvent('a', { lineno: -1, colno: '7.9' });
console.log(lineno, colno, new UIEvent('a', { detail: -2.5 }).detail);
for (const rest of [[], [{}], [{ promise: Promise.resolve() }]]) {
  try { console.log(new PromiseRejectionEvent('a', ...rest).reason); } catch (error) { console.log(error.name); }
}
onmessage = ({ data, ports }) => console.log(data, ports.length, Object.isFrozen(ports));
postMessage(undefined);
postMessage(null, '*', [new MessageChannel().port1]);
