export enum Backoff {
  Fixed,
  Jittered,
}

export function delayOf(backoff: Backoff, attempt: number): number {
  return backoff === Backoff.Fixed ? 100 : Math.floor(Math.random() * 100 * 2 ** attempt);
}
