// The changes that one task makes to a details element share one toggle event.
// @hosts browser
// @order fixed
const details = document.createElement('details');
details.ontoggle = ({ oldState, newState }) => console.log('toggle', oldState, newState);
setTimeout(() => console.log('timer before'));
details.open = true;
details.open = false;
details.open = true;
setTimeout(() => {
  console.log('timer after');
  details.open = false;
});
