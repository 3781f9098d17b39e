'use strict';
// The ES modules of a page or a worker, which come from the page's folder.

const { ModuleMap } = require('../../engine/modules/module_map');
const { makeModule, parseModule } = require('../../engine/modules/modules_binding');
const { queueTask, reportError, write } = require('../../agent/agent_binding');
const { find } = require('./folder_binding');
const { scriptText } = require('./script_text');
const { sourceUrlOf } = require('./typescript');

/** @import { Attributes } from '../../engine/modules/modules_binding' */

/** @type {Set<string>} */
const fetched = new Set();

/** Unlike other errors of a graph, this one is an `error` event at the script element. */
class FetchFailure extends TypeError {}

/** @param {string} specifier @param {string} referrer */
const resolve = (specifier, referrer) =>
  sourceUrlOf(require('./import_map').resolve(specifier, referrer), referrer);

/** @param {string} url @param {string} text @param {number} [line] */
function parse(url, text, line) {
  const module = parseModule(url, text, line);
  Object.assign(module.meta, { url, resolve: (specifier = '') => resolve(specifier, url) });
  return module;
}

/** @param {string} url @param {Attributes} attributes */
function load(url, attributes) {
  const text = scriptText(url);
  if (text === undefined) {
    const hint = url.startsWith('node:') ? '; it belongs to Node, which is --host node' : '';
    throw new FetchFailure(`Failed to fetch the module ${url}${hint}`);
  }
  fetched.add(url);
  if (attributes.type !== 'json') return parse(url, text);
  const value = JSON.parse(text);
  return makeModule(url, ['default'], () => ({ default: value }));
}

const modules = new ModuleMap({ resolve, load });

/**
 * A module whose text is at hand, with all that it imports.
 * @param {string} url @param {string} text @param {number} [line] where it begins in its file
 */
const loadModuleText = (url, text, line) => modules.loadImports(parse(url, text, line), url);

/**
 * False if a module of the graph could not be fetched.
 * @param {string} url @param {string | undefined} text @param {number} line
 */
function runModuleScript(url, text, line) {
  try {
    const module = text === undefined ? modules.load(url) : loadModuleText(url, text, line);
    module.evaluate().catch(reportError);
    return true;
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    write(2, `${error.message}\n`);
    return false;
  }
}

/** @param {string} specifier @param {string} referrer @param {Attributes} [attributes] */
function importDynamically(specifier, referrer, attributes) {
  return new Promise((answer, reject) => {
    const url = resolve(specifier, referrer);

    /** The answer follows all the microtasks of the module's top level. */
    function run() {
      try {
        const module = modules.load(url, attributes);
        const evaluation = module.evaluate();
        return () => evaluation.then(() => answer(module.namespace()), reject);
      } catch (error) {
        return () => reject(error);
      }
    }

    if (fetched.has(url)) queueTask(run);
    else find(url, run);
  });
}

module.exports = { loadModuleText, runModuleScript, importDynamically };
