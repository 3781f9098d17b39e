'use strict';
// Vite's plugins. Those whose work gyre does itself are not loaded. Any other has its hooks called,
// and is refused by name when it needs more of Vite than that.

const { mergeConfig } = require('./vite');

/** They only compile TypeScript, or act on a build, a development server or styles. */
const WITHOUT_EFFECT =
  /^(@tailwindcss\/vite|@vitejs\/plugin-(legacy|basic-ssl)|(vite-|un)plugin-dts(\/vite)?|vite-plugin-(checker|compression2?|eslint2?|externalize-deps|inspect|mkcert)|rollup-plugin-visualizer|unplugin-swc)$/;

/**
 * @param {string} name
 * @param {any} [options]
 */
function reactPlugin(name, { jsxRuntime, jsxImportSource, babel, plugins } = {}) {
  if (plugins?.length || babel?.plugins?.length || babel?.presets?.length) {
    throw new Error(`gyre test cannot run the compiler plugins that are given to ${name}`);
  }
  const esbuild = { jsx: jsxRuntime === 'classic' ? 'transform' : 'automatic', jsxImportSource };
  return { name, config: () => ({ esbuild }) };
}

/**
 * The exports that stand for a plugin's package, if it is one that is not loaded.
 * @param {string} name
 */
function pluginStandIn(name) {
  /** @type {((options: unknown) => object) | undefined} */
  let make;
  if (/^@vitejs\/plugin-react(-swc|-oxc)?$/.test(name))
    make = (options) => reactPlugin(name, options);
  if (name === 'vite-tsconfig-paths') {
    make = () => ({ name, config: () => ({ resolve: { tsconfigPaths: true } }) });
  }
  if (WITHOUT_EFFECT.test(name)) make = () => ({ name });
  const isMaker = (/** @type {string | symbol} */ key) => key !== 'then' && typeof key === 'string';
  return make && new Proxy(make, { get: (_, key) => (isMaker(key) ? make : undefined) });
}

/**
 * Whether a hook's `filter` lets an id or a text through.
 * @param {any} filter
 * @param {string} text
 * @param {(pattern: string) => boolean} matchesString
 */
function passes(filter, text, matchesString) {
  const { include = [], exclude = [] } =
    filter?.include || filter?.exclude ? filter : { include: filter };
  /** @param {string | RegExp} pattern */
  const matches = (pattern) =>
    typeof pattern === 'string' ? matchesString(pattern) : text.search(pattern) >= 0;
  const wanted = [include].flat();
  return ![exclude].flat().some(matches) && (wanted.length === 0 || wanted.some(matches));
}

class Plugins {
  /** @type {any[]} */
  #list = [];

  /**
   * Those that apply to tests, in Vite's order.
   * @param {Record<string, any>} config
   * @param {object} environment
   */
  static async of(config, environment) {
    const plugins = new Plugins();
    for (const waiting = [config.plugins]; waiting.length > 0;) {
      const plugin = await waiting.shift();
      const { apply = 'serve' } = plugin || { apply: 'never' };
      if (Array.isArray(plugin)) waiting.unshift(...plugin);
      else if (typeof apply === 'function' ? apply(config, environment) : apply === 'serve')
        plugins.#list.push(plugin);
    }
    const rank = (/** @type {any} */ plugin) => ['pre', undefined, 'post'].indexOf(plugin.enforce);
    plugins.#list.sort((a, b) => rank(a) - rank(b));
    return plugins;
  }

  /**
   * @param {string} hook
   * @param {string} [id]
   * @param {string} [code]
   */
  #having(hook, id = '', code = '') {
    const { matchesGlob } = require('./files');
    return this.#list.filter(
      (plugin) =>
        plugin[hook] &&
        passes(plugin[hook].filter?.id, id, (pattern) => matchesGlob(id, pattern)) &&
        passes(plugin[hook].filter?.code, code, (part) => code.includes(part)),
    );
  }

  /**
   * @param {any} plugin
   * @param {string} hook
   * @param {unknown[]} values
   */
  async #call(plugin, hook, ...values) {
    const context = { meta: { watchMode: false }, addWatchFile() {}, warn() {} };
    try {
      return await (plugin[hook].handler ?? plugin[hook]).apply(context, values);
    } catch (/** @type {any} */ cause) {
      const message = `gyre test cannot run the Vite plugin ${plugin.name}: its ${hook}() failed`;
      throw new Error(`${message} with: ${cause?.message ?? cause}`, { cause });
    }
  }

  /**
   * @param {Record<string, any>} config
   * @param {object} environment
   */
  async configure(config, environment) {
    for (const plugin of this.#having('config')) {
      config = mergeConfig(config, await this.#call(plugin, 'config', config, environment));
    }
    const resolved = {
      base: '/',
      build: {},
      server: {},
      ...config,
      ...environment,
      plugins: this.#list,
    };
    for (const hook of ['configResolved', 'buildStart']) {
      for (const plugin of this.#having(hook)) await this.#call(plugin, hook, resolved);
    }
    return config;
  }

  /**
   * The first answer of `resolveId` or of `load`.
   * @param {'resolveId' | 'load'} hook
   * @param {string} id
   * @param {unknown[]} rest
   * @returns {Promise<string | undefined>}
   */
  async ask(hook, id, ...rest) {
    for (const plugin of this.#having(hook, id)) {
      const answer = await this.#call(plugin, hook, id, ...rest, { ssr: true });
      if (answer || answer === '') return answer.id ?? answer.code ?? answer;
    }
    return undefined;
  }

  /**
   * @param {string} code
   * @param {string} id
   */
  async transform(code, id) {
    for (const plugin of this.#having('transform', id, code)) {
      const result = await this.#call(plugin, 'transform', code, id, { ssr: true });
      code = typeof result === 'string' ? result : (result?.code ?? code);
    }
    return code;
  }
}

module.exports = { Plugins, pluginStandIn };
