'use strict';
// Vitest's config: one for each of its projects.

const { isFile, isFolder } = require('../../../node/loader/loader_binding');
const { globSync } = /** @type {any} */ (require('../../../node/modules/fs'));
const { basename, dirname, resolve } = require('../../../node/modules/path');
const { env } = /** @type {any} */ (require('../../../node/modules/process'));
const { Package } = require('../common/packages');
const { parseArguments } = require('./arguments');
const { isTestFile, matchesGlob } = require('./files');
const { Modules } = require('./modules');
const { Plugins, pluginStandIn } = require('./plugins');
const { mergeConfig, vite } = require('./vite');

/** @import { Installation } from './installation' */

/**
 * Vite's settings, with Vitest's defaults and the script's options in `test`.
 * @typedef {Record<string, any> & { root: string, mode: string, test: any, plugins: Plugins, filters: string[] }} Config
 */

/** The project's own files, and Vitest's helpers for them. */
const MAY_IMPORT_VITE = /^(?!.*\/node_modules\/)|\/vitest\/dist\/config\.js$/;
const EXTENSIONS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs', 'json'];

/**
 * @param {string} folder
 * @param {string[]} names
 */
function findFile(folder, names) {
  return names
    .flatMap((name) => EXTENSIONS.map((each) => `${folder}/${name}.${each}`))
    .find(isFile);
}

/** @param {string} folder */
function configFileIn(folder) {
  return findFile(folder, ['vitest.config', 'vite.config']);
}

class ConfigLoader {
  #modules;
  #arguments;
  #environment;

  /**
   * @param {Installation} vitest
   * @param {string} root
   * @param {ReturnType<parseArguments>} given
   */
  constructor(vitest, root, given) {
    this.#arguments = given;
    this.#environment = { command: 'serve', mode: given.settings.mode ?? 'test' };
    this.#modules = new Modules(vitest, {
      root,
      mode: this.#environment.mode,
      test: { server: { deps: { inline: [MAY_IMPORT_VITE] } } },
      plugins: new Plugins(),
      filters: [],
    });
    this.#modules.standIns = (name) => (name === 'vite' ? vite : pluginStandIn(name));
    this.helpers = this.#modules.import(`${vitest.package.folder}/dist/config.js`);
  }

  /** @param {any} config what a config file exports, or an entry of `projects` */
  async evaluate(config) {
    return (await (typeof config === 'function' ? config(this.#environment) : config)) ?? {};
  }

  /** @param {string | undefined} file */
  async read(file) {
    const helpers = await this.helpers;
    const others = this.#modules.standIns;
    this.#modules.standIns = (name) => (name === 'vitest/config' ? helpers : others(name));
    try {
      return await this.evaluate(file && (await this.#modules.import(file)).default);
    } catch (/** @type {any} */ cause) {
      throw new Error(`Cannot load ${file}: ${cause?.message ?? cause}`, { cause });
    }
  }

  /**
   * @param {Record<string, any>} written
   * @param {string} folder
   * @returns {Promise<Config>}
   */
  async complete(written, folder) {
    const {
      settings: { exclude = [], root: _, ...settings },
      filters,
    } = this.#arguments;
    const root = resolve(folder, written.test?.root ?? written.root ?? '');
    const plugins = await Plugins.of(written, this.#environment);
    const config = await plugins.configure({ ...written, root }, this.#environment);
    const { configDefaults } = await this.helpers;
    const test = { ...configDefaults, ...mergeConfig(config.test ?? {}, settings) };
    test.exclude = [...test.exclude, ...exclude];
    test.fakeTimers = { ...configDefaults.fakeTimers, ...test.fakeTimers };
    return { ...config, root, mode: this.#environment.mode, test, plugins, filters };
  }

  /**
   * @param {any} entry a pattern of folders or of config files, or a config
   * @param {Record<string, any>} main the config that lists it
   * @param {string} root
   * @param {boolean} inherits unless the entry says otherwise
   */
  async projectsOf(entry, main, root, inherits) {
    if (typeof entry !== 'string') {
      const { extends: base = inherits, ...own } = await this.evaluate(entry);
      const inherited =
        typeof base === 'string' ? await this.read(resolve(root, base)) : base ? main : {};
      return [await this.complete(mergeConfig(inherited, own), root)];
    }
    const found = [];
    for (const path of globSync(resolve(root, entry))) {
      const [folder, file] = isFolder(path) ? [path, configFileIn(path)] : [dirname(path), path];
      if (file && !/\.[cm]?[jt]s$/.test(file)) continue;
      const config = await this.complete(await this.read(file), folder);
      const named = isFile(`${folder}/package.json`) && new Package(folder).manifest.name;
      config.test.name ??= named || basename(folder);
      found.push(config);
    }
    return found;
  }
}

/**
 * @param {Installation} vitest
 * @param {import('../../adapter').Project} project
 */
async function loadProjects(vitest, { folder, words }) {
  Object.assign(env, { TEST: 'true', VITEST: 'true', NODE_ENV: env.NODE_ENV ?? 'test' });
  const given = parseArguments(words);
  const { config: named, root: from = '', project: wanted, workspace } = given.settings;
  const root = resolve(folder, from);
  const loader = new ConfigLoader(vitest, root, given);
  const written = await loader.read(named ? resolve(root, named) : configFileIn(root));
  const main = await loader.complete(written, root);

  const oldStyle = vitest.major < 4 && findFile(root, ['vitest.workspace', 'vitest.projects']);
  const listed = workspace ?? main.test.projects ?? main.test.workspace ?? oldStyle;
  if (!listed) return [main];
  /** @type {any[]} */
  const entries = typeof listed === 'string' ? await loader.read(resolve(root, listed)) : listed;
  const negated = entries.filter((entry) => entry[0] === '!');
  const projects = [];
  for (const entry of entries.filter((each) => !negated.includes(each))) {
    projects.push(...(await loader.projectsOf(entry, written, main.root, vitest.major >= 5)));
  }
  /** @param {Config} config */
  const isWanted = ({ root, test: { name = '' } }) =>
    !negated.some((entry) => matchesGlob(root, resolve(main.root, entry.slice(1)))) &&
    (wanted?.some((/** @type {string} */ each) => matchesGlob(name.label ?? name, each)) ?? true);
  return projects.filter(isWanted);
}

/**
 * The first that has the file as a test, and one that runs outside a browser before any other.
 * @param {string} file
 * @param {Config[]} projects
 */
function projectOf(file, projects) {
  const having = projects.filter((config) => isTestFile(file, config));
  const found =
    having.find((config) => !config.test.browser?.enabled) ??
    having[0] ??
    projects.find((config) => file.startsWith(`${config.root}/`)) ??
    projects[0];
  if (!found) throw new Error("Vitest's config has no projects");
  return found;
}

module.exports = { loadProjects, projectOf };
