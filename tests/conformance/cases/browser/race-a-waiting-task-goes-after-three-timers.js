// Only three timers with a delay run in a row while a task without one is waiting.
// @hosts browser
// @order racy
function start() {
  setTimeout(() => setTimeout(console.log, 0, 'no delay'), 1);
  for (const name of 'abcd') setTimeout(console.log, 1, name);
  for (const end = Date.now() + 3; Date.now() < end; );
}
onload = () => setTimeout(start, 60);
