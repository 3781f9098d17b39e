// Going back fires popstate before or after zero-delay timers, and hashchange from a later task.
// @hosts browser
// @order racy
addEventListener('load', () => setTimeout(() => {
  history.pushState(1, '', '#one');
  setTimeout(() => {
    onpopstate = onhashchange = (event) => {
      console.log(event.type);
      setTimeout(() => console.log('timer of ' + event.type));
    };
    setTimeout(() => console.log('timer before'));
    history.back();
    setTimeout(() => console.log('timer after'));
    postMessage('', '*');
    onmessage = () => console.log('message after');
  }, 100);
}, 100));
