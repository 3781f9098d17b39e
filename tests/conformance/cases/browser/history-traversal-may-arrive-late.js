// Going back is a round trip to another process, so timers that were set later may pass it.
// @hosts browser
// @order racy
history.pushState(1, '', '#one');
history.pushState(2, '', '#two');
onhashchange = ({ newURL }) => console.log('hashchange', newURL.split('#')[1]);
requestIdleCallback(() => {
  console.log('idle');
  setTimeout(() => console.log('timer'), 1);
});
history.back();
location.hash = 'three';
