// No URL of a page names a file outside the page's folder.
const { requireBuiltin } = globalThis;
const { findResource } = requireBuiltin('browser/loader/address_binding');
const folder = requireBuiltin('browser/api/messaging/worker_scope_binding').pageFolder();

globalThis.check = (bytes, reference) => {
  const url = URL.parse(reference, location.href)?.href;
  for (const each of [url, `${origin}/${reference}`]) {
    if (findResource(each)?.startsWith(`${folder}/`) === false) throw new Error('outside');
  }
};
