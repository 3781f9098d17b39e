// TypeScript's own DOM library would clash with Node's types, and would promise members that gyre
// lacks. These names only say which kind of node a function takes.
interface Node extends EventTarget {
  [member: string]: any;
}
type CharacterData = Node;
type Document = Node;
type DocumentFragment = Node;
interface Element extends Node {
  getAttributeNames(): string[];
}
