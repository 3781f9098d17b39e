// An animation settles its promise and then fires finish; cancelling one rejects the promise.
// @hosts browser
// @order timed
const animation = document.body.animate({ opacity: [0, 1] }, 50);
animation.onfinish = () => {
  console.log('finish', animation.playState, animation.currentTime, document.body.getAnimations().length);
  const other = document.body.animate([], { duration: 1000 });
  other.finished.catch(({ name }) => console.log(name));
  other.oncancel = () => console.log('cancel');
  other.cancel();
};
animation.finished.then(() => console.log('promise'));
console.log(animation.playState, document.body.getAnimations().length);
