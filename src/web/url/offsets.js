'use strict';
// What `inspect` adds to a URL with `showHidden`, as Node does: where each part lies in its text.

const ABSENT = 2 ** 32 - 1;
/** By Node's number for each. Any other scheme has the number 1. */
const SCHEMES = ['http:', '', 'https:', 'ws:', 'ftp:', 'wss:', 'file:'];

class URLContext {
  /** @param {Record<string, any>} url */
  constructor({ href, protocol, username, password, hostname, port, pathname }) {
    const [beforeHash] = href.split('#', 1);
    const [beforeSearch] = beforeHash.split('?', 1);
    const slashes = href.startsWith('//', protocol.length) ? 2 : 0;
    this.href = href;
    this.protocol_end = protocol.length;
    this.username_end = this.protocol_end + slashes + username.length;
    this.host_start = this.username_end + (password ? password.length + 1 : 0);
    this.host_end = this.host_start + (username || password ? 1 : 0) + hostname.length;
    this.pathname_start = beforeSearch.length - pathname.length;
    this.search_start = beforeSearch === beforeHash ? ABSENT : beforeSearch.length;
    this.hash_start = beforeHash === href ? ABSENT : beforeHash.length;
    this.port = port ? Number(port) : ABSENT;
    this.scheme_type = SCHEMES.includes(protocol) ? SCHEMES.indexOf(protocol) : 1;
  }

  get hasPort() {
    return this.port !== ABSENT;
  }

  get hasSearch() {
    return this.search_start !== ABSENT;
  }

  get hasHash() {
    return this.hash_start !== ABSENT;
  }
}

module.exports = { URLContext };
