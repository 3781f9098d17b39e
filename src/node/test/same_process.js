'use strict';
// Test files without isolation: all are loaded into this process, and then their tests run.

const { resolve } = require('../modules/path');
const process = require('../modules/process');
const { importFile } = require('./global_setup');

/**
 * A file counts as a test itself if it has none, or cannot be loaded.
 * @param {import('./root').Root} root
 * @param {string} name
 */
async function loadFile(root, name) {
  const count = root.children.length;
  let body = () => {};
  try {
    await root.step.enter(() => importFile(root.file));
    if (root.children.length > count) return;
  } catch (error) {
    body = () => {
      throw error;
    };
  }
  root.add(root, { name, body, standsForFile: true }, false);
}

/** @type {(root: import('./root').Root, files: string[], cwd: string) => void} */
function loadFiles(root, files, cwd) {
  process.env.NODE_TEST_WORKER_ID = '1';
  root.prepare(async () => {
    root.isLoadingFiles = true;
    for (const name of files) {
      root.file = resolve(cwd, name);
      await loadFile(root, name);
    }
  });
}

module.exports = { loadFiles };
