// In Node 10, unref() starts a timer anew, behind the others that are due with it. A second call
// does nothing.
// @hosts node node10
// @order timed
const first = setTimeout(console.log, 5, 'first').unref();
setTimeout(console.log, 5, 'second').unref();
first.unref();
setTimeout(() => {}, 30);
