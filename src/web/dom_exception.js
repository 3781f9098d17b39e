'use strict';

/** The legacy codes, from 1: each one's constant, and the name that has it. */
const LEGACY = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

class DOMException extends Error {
  #message;
  #name;

  /** @param {string | {name?: string, cause?: unknown}} options a name, or Node's options */
  constructor(message = '', options = 'Error') {
    const hasOptions = typeof options === 'object' && options !== null;
    super(undefined, hasOptions ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${hasOptions ? (options.name ?? 'Error') : options}`;
    // The stack was taken before the name and the message could be read.
    const frames = String(this.stack).replace(/^(?! {4}at ).*\n?/, '');
    this.stack = `${this.#name}: ${this.#message}\n${frames}`;
  }

  /** @param {DOMException} exception */
  static #checked(exception) {
    if (Object(exception) === exception && #name in exception) return exception;
    const message = 'Value of "this" must be of DOMException';
    throw require('../agent/errors').codedError(TypeError, 'ERR_INVALID_THIS', message);
  }

  get name() {
    return DOMException.#checked(this).#name;
  }

  get message() {
    return DOMException.#checked(this).#message;
  }

  get code() {
    const own = DOMException.#checked(this).#name;
    return LEGACY.findIndex(([, name]) => name === own) + 1;
  }
}

const { prototype } = DOMException;
Object.defineProperties(prototype, {
  [Symbol.toStringTag]: { value: 'DOMException', configurable: true },
  name: { enumerable: true },
  message: { enumerable: true },
  code: { enumerable: true },
});
LEGACY.forEach(([constant], index) => {
  for (const holder of [DOMException, prototype]) {
    Object.defineProperty(holder, constant, { value: index + 1, enumerable: true });
  }
});

module.exports = { DOMException };
