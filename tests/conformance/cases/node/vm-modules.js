// With --experimental-vm-modules, a program links and evaluates ES modules by itself, in any context.
// @hosts node
// @order fixed
const vm = require('vm');

async function main() {
  const context = vm.createContext({ log: console.log, secret: 42 });
  const texts = {
    main: `import { count, add } from 'counter'; import made, { late } from 'made';
      add(); log('main', count, made, secret, import.meta.name, typeof process);
      export const read = () => late; export const lazy = () => import('lazy');`,
    counter: `import 'main'; export let count = 0; export const add = () => count++;`,
    lazy: `export default await 'waited';`,
    broken: `throw new RangeError('thrown');`,
    user: `import 'broken';`,
    missing: `import { nothing } from 'counter';`,
  };
  const made = new vm.SyntheticModule(['default', 'late'], () => made.setExport('default', 'D'), { context });
  const modules = { made };
  const get = (name) =>
    (modules[name] ??= new vm.SourceTextModule(texts[name], {
      context,
      identifier: name,
      initializeImportMeta: (meta, module) => (meta.name = module.identifier),
      async importModuleDynamically(specifier, referrer) {
        console.log('import()', specifier, 'from', referrer.identifier);
        await get(specifier).link(get);
        await get(specifier).evaluate();
        return get(specifier);
      },
    }));
  const failure = (promise) => promise.catch((error) => console.log(error.name, error.code));

  const root = get('main');
  console.log(root.status, root.dependencySpecifiers, root.context === context);
  await failure(root.evaluate());
  const linking = root.link(async (name) => get(name));
  console.log(root.status);
  await linking;
  console.log(root.status, get('counter').status, Object.getOwnPropertyNames(root.namespace));
  await failure(root.link(get));
  await root.evaluate();
  console.log(root.status, get('counter').status, made.status, root.namespace.read());
  made.setExport('late', 'set afterwards');
  console.log(root.namespace.read(), (await root.namespace.lazy()).default);
  console.log(get('lazy').hasTopLevelAwait(), root.hasAsyncGraph());

  await get('user').link(get);
  await failure(get('user').evaluate());
  console.log(get('user').status, get('broken').status, get('user').error.message);
  await failure(get('missing').link(get));
  await failure(new vm.SourceTextModule('import "counter"').link(get));
  await failure(new vm.SourceTextModule('import "x"').link(() => ({})));

  const [one, two] = ['export { n } from "two"', 'export const n = 2'].map((it) => new vm.SourceTextModule(it));
  two.linkRequests([]);
  one.linkRequests([two]);
  one.instantiate();
  one.evaluate();
  console.log(one.status, one.namespace.n, one.moduleRequests.map(({ specifier }) => specifier));
}

if (vm.SourceTextModule) {
  main();
} else {
  const words = ['--experimental-vm-modules', '--no-warnings', __filename];
  process.stdout.write(require('child_process').execFileSync(process.execPath, words));
}
