const fs = require('node:fs');

function sizesOf(files, callback) {
  const sizes = [];
  if (files.length === 0) return process.nextTick(callback, sizes);
  for (const file of files) {
    fs.stat(file, (error, status) => {
      sizes.push(error ? 0 : status.size);
      if (sizes.length === files.length) callback(sizes);
    });
  }
}

module.exports = { sizesOf };
