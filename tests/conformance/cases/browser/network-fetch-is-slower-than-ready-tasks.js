// A response needs a round trip, so it usually loses against a short chain of tasks.
// @hosts browser
// @order timed
onload = () => setTimeout(() => {
  fetch('support/absent.json').then(() => {
    fetch('support/absent.json').then(({ status }) => console.log('response', status));
    onmessage = () => setTimeout(() => console.log('message, then timer'));
    postMessage(null);
  });
}, 50);
