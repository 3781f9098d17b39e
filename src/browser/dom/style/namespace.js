'use strict';
// The global `CSS`.

const { missing } = require('../scripted');

/** @param {unknown} name */
const escape = (name) =>
  `${name}`.replace(/(?<=^-?)\d|^-$|[^\w\u0080-\uffff-]/g, (sign) => {
    if (sign === '\0') return '\ufffd';
    return /[ -/:-~]/.test(sign) ? `\\${sign}` : `\\${sign.charCodeAt(0).toString(16)} `;
  });

exports.CSS = { escape, supports: missing('CSS.supports').value };
