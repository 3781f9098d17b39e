// history.back() picks its entry when it is called: an entry pushed before it arrives does not change the target.
// @hosts browser
// @order fixed
onpopstate = () => console.log('popstate ' + location.hash);
onload = () => setTimeout(() => {
  history.pushState(1, '', '#one');
  history.pushState(2, '', '#two');
  history.back();
  history.pushState(3, '', '#three');
}, 50);
