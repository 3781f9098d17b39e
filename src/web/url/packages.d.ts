declare module 'whatwg-url' {
  export { URL, URLSearchParams } from 'node:url';
}

declare module 'tr46' {
  export function toASCII(domain: string, options: object): string | null;
  export function toUnicode(domain: string): { domain: string };
}
