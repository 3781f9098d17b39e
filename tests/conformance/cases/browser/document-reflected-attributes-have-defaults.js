// A reflected attribute has a default, and a keyword that is not known gives that default.
// @hosts browser
// @order fixed
function show(html, names) {
  document.body.innerHTML = html;
  const element = document.body.firstChild;
  console.log(names.split(' ').map((name) => `${name}=${JSON.stringify(element[name])}`).join(' ').replaceAll(location.origin, ''));
}
show('<input type=NOPE>', 'type maxLength size name required tabIndex ariaLabel defaultValue draggable spellcheck hidden');
show('<input type=Email maxlength=" 5x" tabindex=-1 value=" a ">', 'type maxLength tabIndex defaultValue value');
show('<button type=nope>', 'type formNoValidate value tabIndex');
show('<form method=POST action=go accept-charset=utf-8>', 'method action enctype acceptCharset noValidate autocomplete');
show('<textarea>\na\r\nb</textarea>', 'rows cols type value textLength');
show('<a href="?x" rel="a b">t</a>', 'href rel text draggable pathname');
show('<a>', 'href protocol host');
show('<div dir=RTL contenteditable=TRUE>', 'dir contentEditable isContentEditable tabIndex role');
show('<ol>', 'start reversed');
show('<progress value=3 max=2>', 'value max position');
show('<label for=x>', 'htmlFor control');
show('<canvas>', 'width height');
