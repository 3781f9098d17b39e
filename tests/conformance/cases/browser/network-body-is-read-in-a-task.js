// Reading a body that is at hand still takes a task.
// @hosts browser
// @order fixed
let turns = 0;
new Response('text').text().then((text) => console.log(text + ' after ' + turns + ' microtasks'));
queueMicrotask(function turn() {
  if (++turns < 100) queueMicrotask(turn);
});
