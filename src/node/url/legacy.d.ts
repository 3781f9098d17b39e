declare module 'url/url.js' {
  export { format, resolve } from 'node:url';
  export const Url: Function;
  export const resolveObject: Function;
  export function parse(url: string, parsesQuery?: boolean, slashesDenoteHost?: boolean): any;
}
