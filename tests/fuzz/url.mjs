// A page's URLs: the short way to resolve one agrees with the full parser, and none names a file
// outside the page's folder.
const { requireBuiltin } = globalThis;
const { resolveUrl, findResource } = requireBuiltin('browser/api/browser_binding');
const folder = requireBuiltin('browser/api/messaging/worker_scope_binding').pageFolder();

globalThis.check = (bytes, reference) => {
  const url = resolveUrl(reference);
  if (url !== URL.parse(reference, location.href)?.href) throw new Error('another URL');
  for (const each of [url, `${origin}/${reference}`]) {
    if (findResource(each)?.startsWith(`${folder}/`) === false) throw new Error('outside');
  }
};
