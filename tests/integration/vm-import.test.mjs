// import() within a script that `vm` has compiled.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { gyrePath, runScript } from '../support/gyre.mjs';

function importIn(options) {
  const script = `require('vm')
    .runInNewContext('import("node:os")', {}, ${options})
    .then((exports) => console.log('sep' in exports, 'EOL' in exports), (error) => console.log(error.code))`;
  return execFileSync(gyrePath, ['--experimental-vm-modules', '-e', script], { encoding: 'utf8' });
}

test('the usual loader answers only when it is asked for', () => {
  assert.equal(importIn('{}'), 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING\n');
  const usual = '{ importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER }';
  assert.equal(importIn(usual), 'false true\n');
});

test('importModuleDynamically answers in its place', () => {
  assert.equal(importIn('{ importModuleDynamically: () => import("node:path") }'), 'true false\n');
});

test('its answer must be a module', () => {
  assert.equal(importIn('{ importModuleDynamically: () => ({}) }'), 'ERR_VM_MODULE_NOT_MODULE\n');
});

test('a module that imports nothing must still be linked before it is instantiated', async () => {
  const { stdout } = await runScript(
    `const made = new (require('vm').SourceTextModule)('export default 1');
    try { made.instantiate(); } catch (error) { console.log(error.code); }
    made.linkRequests([]);
    made.instantiate();
    console.log(made.status);`,
    { args: ['--experimental-vm-modules'] },
  );
  assert.equal(stdout, 'ERR_VM_MODULE_LINK_FAILURE\nlinked\n');
});
