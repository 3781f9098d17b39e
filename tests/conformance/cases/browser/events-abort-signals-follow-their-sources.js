// Signals made by any() are all marked before any listener runs, and fire after their source, in creation order.
// @hosts browser
// @order fixed
const controller = new AbortController();
const first = AbortSignal.any([controller.signal, new AbortController().signal]);
const signals = { second: AbortSignal.any([first, controller.signal]), first, source: controller.signal };
for (const [name, signal] of Object.entries(signals)) {
  signal.onabort = (event) => console.log(name + ': ' + Object.values(signals).map((each) => each.aborted) + ', trusted ' + event.isTrusted);
}
AbortSignal.any([controller.signal]).addEventListener('abort', () => console.log('held by nothing'));
controller.abort();
controller.abort('again');
const { reason } = first;
console.log([reason.name, reason.code, reason instanceof DOMException, reason instanceof Error, reason === controller.signal.reason].join());
console.log([AbortSignal.any([new AbortController().signal, AbortSignal.abort(7)]).reason, AbortSignal.any([]).aborted].join());
