export interface Realm {
  global: Record<PropertyKey, unknown>;
  runScript: typeof import('../../engine/modules/source_binding').runScript;
}

/** A fresh global object, with the language's own built-ins only. */
export function createRealm(): Realm;
