type Data = string | Uint8Array;

/** Its methods throw OpenSSL's errors, with Node's codes. Files are PEM, but for PKCS #12. */
export interface Context {
  addCACert(certificates: Data): void;
  /** Its own certificate, and then the chain that leads to an authority. */
  setCert(chain: Data): void;
  setKey(key: Data, passphrase?: string): void;
  addCRL(list: Data): void;
  loadPKCS12(archive: Data, passphrase?: string): void;
  /** Gives the size of the group in bits, or 0 if the parameters cannot be read. */
  setDhGroup(parameters: Data): number;
  /** OpenSSL's 80 bytes: a name of 16, and two keys of 32. */
  readTicketKeys(target: Uint8Array): void;
  writeTicketKeys(keys: Uint8Array): void;
  /** A command of SSL_CONF_cmd(3), such as "MinProtocol". */
  configure(command: string, value: string): void;
  setOptions(bits: number): void;
  setVerifyFlags(bits: number): void;
  setSessionTimeout(seconds: number): void;
  setSessionIdContext(id: string): void;
  listCiphers(): string[];
}

export interface Certificate {
  raw: Uint8Array;
  subject: [key: string, value: string][];
  issuer: [key: string, value: string][];
  /** Each after its kind: "DNS:localhost", "IP Address:127.0.0.1". */
  alternativeNames: string[];
  access: [method: string, name: string][];
  usages: string[];
  isAuthority: boolean;
  isSelfIssued: boolean;
  validFrom: string;
  validTo: string;
  /** The numbers are in hexadecimal. */
  serialNumber: string;
  modulus?: string;
  exponent?: string;
  publicKey?: Uint8Array;
  bits?: number;
  curve?: string;
}

/** One end of a connection. A handshake succeeds whatever `verificationError` then says. */
export interface Session {
  setServerName(name: string): void;
  /** For ALPN: each name after its length. */
  setProtocols(names: Uint8Array): void;
  /** Resumes the session whose `ticket` this was. */
  setTicket(ticket: Uint8Array): void;
  /** A server's answer to NEEDS_CONTEXT, when `serverName` is known. */
  chooseContext(context: Context): void;
  /** A server then pauses with NEEDS_PROTOCOL, and refuses the client unless it gets protocols. */
  askForProtocol(): void;
  /** At NEEDS_PROTOCOL: two extensions of the client's hello, as they came. */
  readonly offeredProtocols: Uint8Array;
  readonly offeredName: Uint8Array;
  refuseRenegotiation(): void;
  /** The most plain bytes in one record. False if the size is not allowed. */
  limitRecords(size: number): boolean;
  /** From now on `takeKeyLog` gives a line for each new secret. */
  logKeys(): void;
  takeKeyLog(): string;
  /** Fills the target with a key that both ends can derive (RFC 5705). */
  exportKey(target: Uint8Array, label: string, context?: Uint8Array): void;

  /** Encrypted bytes from the peer. */
  receive(bytes: Uint8Array): void;
  /** Encrypted bytes for the peer; any call below may leave some. */
  takeOutput(): Uint8Array | undefined;
  /** DONE, NEEDS_INPUT, NEEDS_PROTOCOL, NEEDS_CONTEXT or CLOSED. */
  shakeHands(): number;
  /** One record; or else NEEDS_INPUT or CLOSED. */
  read(): Uint8Array | number;
  /** Gives the number of bytes. */
  write(pieces: Data[]): number;
  shutDown(): void;

  /** About the chain alone, and not about whose it is. */
  readonly verificationError: (Error & { code: string }) | undefined;
  readonly certificate: Certificate | undefined;
  readonly peerCertificate: Certificate | undefined;
  /** From the peer's own to its authority's. Empty if the session was resumed. */
  readonly peerChain: Certificate[];
  readonly cipher: { name: string; standardName: string; version: string } | undefined;
  readonly version: string;
  readonly protocol: string | undefined;
  readonly serverName: string | undefined;
  readonly ticket: Uint8Array | undefined;
  /** Only the part of `ticket` that the server has sealed. */
  readonly rawTicket: Uint8Array | undefined;
  readonly ephemeralKey: [algorithm: string | undefined, group: string, bits: number] | undefined;
  /** OpenSSL's short names: a signature and its hash, in turn. */
  readonly sharedSignatures: string[];
  readonly ticketCount: number;
  readonly isResumed: boolean;
  readonly finished: Uint8Array | undefined;
  readonly peerFinished: Uint8Array | undefined;
}

/** With `trustsRoots`, it trusts the usual authorities as well as those that are added. */
export function createContext(trustsRoots: boolean): Context;
export function createClientSession(context: Context): Session;
export function createServerSession(
  context: Context,
  asksForCertificate: boolean,
  needsCertificate: boolean,
): Session;
/** PEM texts. `set` has either or both of the next two bits. */
export function listRoots(set: number): string[];
/** Trusts only these by default, from now on. False if the PEM text is not valid. */
export function replaceRoots(certificates: Data): boolean;

export const ROOTS_OF_SYSTEM: number;
export const ROOTS_EXTRA: number;
export const NEEDS_INPUT: number;
export const NEEDS_PROTOCOL: number;
export const NEEDS_CONTEXT: number;
export const DONE: number;
export const CLOSED: number;
/** For `setVerifyFlags`. */
export const PARTIAL_CHAIN: number;
