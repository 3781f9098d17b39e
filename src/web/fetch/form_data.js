'use strict';

const { fillRandom, webHost } = require('../../agent/agent_binding');
const { decode, encode } = require('../encoding/bytes_binding');
const { EntryList, makeIterable } = require('../entry_list');
const { Blob, File, bytesOfBlob } = require('./blob');
const { makeInterface, showAs, toText, utf8TextOf } = require('./support');

/** @typedef {[name: string, value: string | File]} Entry */

/** @type {(name: unknown, value: unknown, filename: unknown) => Entry} */
function makeEntry(name, value, filename) {
  if (!(value instanceof Blob)) return [toText(name), toText(value)];
  if (value instanceof File && filename === undefined) return [toText(name), value];
  return [toText(name), new File([value], filename ?? 'blob', value)];
}

/** @type {(form: FormData) => EntryList<Entry[1]>} */
let listOf;

class FormData {
  /** @type {EntryList<Entry[1]>} */
  #list = new EntryList();

  static {
    listOf = (form) => form.#list;
  }

  /** @param {unknown} form @param {unknown} submitter */
  constructor(form = undefined, submitter = undefined) {
    if (form === undefined) return;
    const entries = webHost.entriesOfForm(form, submitter);
    if (!entries)
      throw require('../../agent/errors').invalidArgType('form', 'HTMLFormElement', form);
    for (const [name, value] of entries) this.#list.append(name, value);
  }

  /** @type {(name: unknown, value: unknown, filename?: unknown) => void} */
  append(name, value, filename = undefined) {
    this.#list.append(...makeEntry(name, value, filename));
  }

  /** @type {(name: unknown, value: unknown, filename?: unknown) => void} */
  set(name, value, filename = undefined) {
    this.#list.set(...makeEntry(name, value, filename));
  }

  /** @param {unknown} name */
  delete(name) {
    this.#list.delete(toText(name));
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#list.named(toText(name)).map(([, value]) => value);
  }

  /** @param {unknown} name */
  get(name) {
    return this.#list.named(toText(name))[0]?.[1] ?? null;
  }

  /** @param {unknown} name */
  has(name) {
    return this.#list.named(toText(name)).length > 0;
  }
}

makeIterable(FormData, listOf);
makeInterface(FormData);
showAs(FormData, Object.fromEntries);

/** @param {string} name */
const quote = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** @param {FormData} form */
function encodeForm(form) {
  const random = new Uint8Array(12);
  fillRandom(random);
  const boundary = `----formdata-${decode(random, 'hex')}`;
  const parts = listOf(form).all.flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}`;
    if (typeof value === 'string')
      return `${head}\r\n\r\n${value.replace(/\r\n?|\n/g, '\r\n')}\r\n`;
    const type = value.type || 'application/octet-stream';
    return [
      `${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`,
      value,
      '\r\n',
    ];
  });
  const bytes = bytesOfBlob(new Blob([...parts, `--${boundary}--\r\n`]));
  return { bytes, type: `multipart/form-data; boundary=${boundary}` };
}

/**
 * @param {string} part one byte in each character
 * @returns {Entry}
 */
function decodePart(part) {
  const split = part.indexOf('\r\n\r\n');
  const head = utf8TextOf(new Uint8Array(encode(part.slice(0, split), 'latin1')));
  const bytes = new Uint8Array(encode(part.slice(split + 4), 'latin1'));
  const name = /; ?name="([^"]*)"/.exec(head)?.[1];
  if (split < 0 || name === undefined) throw new TypeError('Failed to parse body as FormData.');
  const filename = /; ?filename="([^"]*)"/.exec(head)?.[1];
  if (filename === undefined) return [webHost.decodeFormName(name), utf8TextOf(bytes)];
  const type = /^content-type: ?(.*)/im.exec(head)?.[1] ?? 'text/plain';
  return [
    webHost.decodeFormName(name),
    new File([bytes], webHost.decodeFormName(filename), { type }),
  ];
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 * @returns {Iterable<Entry>}
 */
function decodeEntries(bytes, type) {
  if (/^application\/x-www-form-urlencoded/i.test(type)) {
    return new (require('../url/url').URLSearchParams)(utf8TextOf(bytes));
  }
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/i.exec(type)?.[1];
  if (!boundary) throw new TypeError(`A body of type "${type}" is not a form.`);
  const text = `\r\n${decode(bytes, 'latin1')}`;
  return text.split(`\r\n--${boundary}`).slice(1, -1).map(decodePart);
}

/** @type {(bytes: Uint8Array, type: string) => FormData} */
function decodeForm(bytes, type) {
  const form = new FormData();
  for (const [name, value] of decodeEntries(bytes, type)) form.append(name, value);
  return form;
}

module.exports = { FormData, encodeForm, decodeForm };
