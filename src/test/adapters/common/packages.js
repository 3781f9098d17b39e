'use strict';
// The packages that a project has installed. A runner's inner files are loaded by their paths,
// since its package.json exports few of them.

const { Module, newModule, place } = require('../../../node/loader/commonjs');
const { importDynamically } = require('../../../node/loader/esm');
const binding = require('../../../node/loader/loader_binding');
const { urlOfPath } = require('../../../node/url/file_url_text');

class Package {
  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
    this.manifest = /** @type {any} */ (binding.readPackage(`${folder}/package.json`));
    this.major = parseInt(this.manifest.version);
    /** `require`, as in a file at the top of the package. */
    this.load = require('../../../node/modules/module').createRequire(`${folder}/`);
  }

  /**
   * The package that a file in `folder` gets by this name.
   * @param {string} name
   * @param {string} folder
   */
  static find(name, folder) {
    const home = binding
      .nodeModulesPaths(folder)
      .find((modules) => binding.isFile(`${modules}/${name}/package.json`));
    return home === undefined ? undefined : new Package(binding.realPath(`${home}/${name}`));
  }

  /**
   * @param {string} name
   * @param {string} folder
   * @param {number} [oldest] the first major version that will do
   */
  static need(name, folder, oldest = 0) {
    const found = Package.find(name, folder);
    if (!found) throw new Error(`${name} is not installed in ${folder}`);
    if (found.major >= oldest) return found;
    const { version } = found.manifest;
    throw new Error(`gyre test needs ${name} ${oldest} or later, and this project has ${version}`);
  }

  /** @param {string} name */
  dependency(name) {
    return Package.need(name, this.folder);
  }

  /**
   * @param {string} file its path within the package
   * @returns {Promise<any>}
   */
  import(file) {
    return importDynamically(urlOfPath(`${this.folder}/${file}`), '[gyre test]');
  }

  /**
   * From here on, requiring the package gives `exports`, and none of its own code is loaded.
   * @param {object} exports
   */
  replaceWith(exports) {
    const file = this.load.resolve(this.manifest.exports ? this.manifest.name : './');
    Module._cache[file] = Object.assign(place(newModule(file), file), { exports, loaded: true });
  }
}

module.exports = { Package };
