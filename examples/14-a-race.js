// Results can come in any order, so the last one asked for
// need not be the last to arrive. `gyre explore` finds that.
const fs = require('fs');

let shown;
function show(title, path) {
  fs.stat(path, () => (shown = title));
}

show('the folder', __dirname);
show('the file', __filename);

process.on('exit', () => {
  console.log('showing', shown);
  if (shown !== 'the file') process.exitCode = 1;
});

// @hosts node
// @order racy
