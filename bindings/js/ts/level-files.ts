// Finds and reads the files of a level, for importers that cannot wait for them.

import { Stun2dError, wrong } from "./error.js";
import { nodeModule, readUrl, reasonOf } from "./files.js";
import { checkBytes } from "./values.js";

/** Gives the contents of a file. The path of a referenced file is the map's folder and the reference, without `..`. */
export type ReadFile = (path: string) => Contents | Promise<Contents>;
type Contents = Uint8Array | ArrayBuffer | string;

/** @internal Where a level is: its path for the importers, a way to read paths, and the files that are known. */
export async function locate(
  source: unknown,
  readFile: ReadFile | undefined,
): Promise<{ path: string; read: ReadFile; listed: string[] }> {
  if (typeof source !== "string" && !(source instanceof URL)) throw wrong("source", source, "a path or a URL");
  if (readFile) {
    const path = typeof source === "string" ? source : pathOf(source);
    return { path, read: (path) => readFile(withoutDots(path)), listed: [] };
  }
  const url = toUrl(source);
  const path = pathOf(url);
  return { path, read: (other) => readUrl(other === path ? url : withPath(url, other)), listed: await listNear(url) };
}

function toUrl(source: string | URL): URL {
  if (source instanceof URL) return source;
  const urls = /^(https?|file):/.test(source) ? undefined : nodeModule("node:url");
  return urls?.pathToFileURL(source) ?? new URL(source, globalThis.document?.baseURI ?? globalThis.location?.href);
}

function pathOf(url: URL): string {
  return decodeURIComponent(url.pathname.replace(/%(?![\da-f]{2})/gi, "%25"));
}

/** Only the path changes, so a map cannot send the program to another server. */
function withPath(url: URL, path: string): URL {
  const other = new URL(url);
  other.pathname = path.replaceAll("%", "%25");
  return other;
}

function withoutDots(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.at(-1) && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** On a disk, the files in a level's folder, and the Tiled projects in the folders above. */
async function listNear(level: URL): Promise<string[]> {
  const disk = level.protocol === "file:" ? nodeModule("node:fs/promises") : undefined;
  const paths: string[] = [];
  for (let folder = new URL(".", level), isOwn = true; disk; folder = new URL("..", folder), isOwn = false) {
    const names = await disk.readdir(folder).catch(() => []);
    for (const name of names) if (isOwn || /\.tiled-project$/i.test(name)) paths.push(pathOf(folder) + name);
    if (new URL("..", folder).href === folder.href) break;
  }
  return paths;
}

/** @internal An import fails or warns at a file that is not here yet. That is read, and the import is tried again. */
export class FileCache {
  readonly #read: ReadFile;
  /** The bytes of each file, or why it cannot be read. */
  readonly #files = new Map<string, Uint8Array | string>();
  readonly #missing = new Set<string>();

  constructor(read: ReadFile) {
    this.#read = read;
  }

  /** The wasm side calls this, and catches the string. */
  read(path: string): Uint8Array {
    const file = this.#files.get(path);
    if (file === undefined) this.#missing.add(path);
    if (file instanceof Uint8Array) return file;
    throw file;
  }

  readLevel(path: string): Uint8Array {
    try {
      return this.read(path);
    } catch (reason) {
      throw new Stun2dError("scene", `${path}: cannot read the file: ${reason}`);
    }
  }

  async retry<Result>(attempt: () => Result): Promise<Result> {
    for (;;) {
      try {
        const result = attempt();
        if (this.#missing.size === 0) return result;
      } catch (error) {
        if (this.#missing.size === 0) throw error;
      }
      await Promise.all(Array.from(this.#missing, (path) => this.#fetch(path)));
      this.#missing.clear();
    }
  }

  async #fetch(path: string): Promise<void> {
    try {
      const file = await this.#read(path);
      this.#files.set(path, typeof file === "string" ? new TextEncoder().encode(file) : checkBytes("the file", file));
    } catch (error) {
      this.#files.set(path, reasonOf(error));
    }
  }
}
