// Reads files and wasm modules, from the disk in Node and over the network in a browser.

interface NodeModules {
  "node:fs/promises": {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
    readdir(url: URL): Promise<string[]>;
  };
  "node:url": { pathToFileURL(path: string): URL };
}

/** One of Node's modules, or undefined in a browser. It is no `import`, which a bundler would try to follow. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: Name): NodeModules[Name] } };
  return process?.getBuiltinModule?.(name);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function readUrl(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const disk = url.protocol === "file:" ? nodeModule("node:fs/promises") : undefined;
  if (disk) return disk.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The first bytes of every wasm file. */
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** A section with one type, that of a function which returns a SIMD vector. */
const SIMD_TYPE = [1, 5, 1, 0x60, 0, 1, 0x7b];

/** Compiles one of the package's wasm files, or says plainly why it cannot. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array([...HEADER, ...SIMD_TYPE]))) {
    throw new Error("stun2d needs WebAssembly with SIMD, which this browser lacks or has turned off; use a newer one");
  }
  // Before version 8, Vite's dev server moves a package's code to a cache, and leaves its other files behind.
  const file = new URL(url.href.replace("/node_modules/.vite/deps/", "/node_modules/stun2d/dist/"));
  try {
    const bytes = await readUrl(file);
    if (HEADER.some((byte, index) => bytes[index] !== byte)) throw new Error("what is there is not WebAssembly");
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const remedy = "keep that file beside the package's JavaScript";
    throw new Error(`stun2d cannot load ${file}: ${reasonOf(cause)}; ${remedy}`, { cause });
  }
}
