// Quantities and long texts, made short.

/** @param {number} milliseconds */
export function formatTime(milliseconds) {
  if (milliseconds >= 10_000) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  return `${Number(milliseconds.toFixed(milliseconds < 100 ? 1 : 0))} ms`;
}

/** @param {number} bytes */
export function formatSize(bytes) {
  const kilobytes = bytes / 1024;
  return kilobytes < 1024 ? `${Math.round(kilobytes)} KB` : `${(kilobytes / 1024).toFixed(1)} MB`;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shorten(text, length) {
  // A cut must not fall inside a surrogate pair.
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;
}

/** @param {string} path or a URL */
export function baseName(path) {
  return path.slice(path.lastIndexOf('/') + 1) || path;
}
