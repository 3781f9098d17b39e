// innerText leaves out what is hidden, and breaks lines at blocks.
// @hosts browser
// @order fixed
document.body.innerHTML = `<div> a  <b>b </b> c<br>d<span hidden>no</span><p>e</p><ul><li>f</li> <li>g</li></ul>
  <table><tr><td>1<td>2<tr><td>3</table><pre> h\n i</pre><script>0</script></div>`;
const element = document.body.firstChild;
console.log(JSON.stringify(element.innerText));
element.innerText = 'one\ntwo <';
console.log(element.innerHTML);
