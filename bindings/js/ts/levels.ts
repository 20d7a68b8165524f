// All that `import … from "stun2d/levels"` gives: the importers and the built-in examples. They are in a wasm file of
// their own, which a game that has only scene files need not download.

import { compile } from "./files.js";
import start, * as wasm from "./generated/levels.js";
import type { Scene } from "./generated/scene.js";
import { fromJson, sceneText, toJson } from "./json.js";
import { type Level, toLevel } from "./level.js";
import { FileCache, locate, type ReadFile } from "./level-files.js";
import { checkCallback, checkOptions, checkString } from "./values.js";

export type { Level } from "./level.js";
export type { ReadFile } from "./level-files.js";

await start({ module_or_path: await compile(new URL("./levels.wasm", import.meta.url)) });

/** How to import a level. */
export interface ImportOptions {
  /** How many of the map's pixels make a metre. By default, the width of one tile. */
  pixelsPerMeter?: number;
  /** The names of the layers on which everything is solid. */
  layers?: readonly string[];
  /**
   * The paths among which to look for a Tiled project, and for the maps that match the patterns of a Tiled world.
   * They are needed where folders cannot be listed: on a server, or with `readFile`.
   */
  knownFiles?: readonly string[];
  /** Reads the level and the files that it refers to, as from an archive, in place of the disk or the network. */
  readFile?: ReadFile;
}

/**
 * Opens a Tiled map or world, an LDtk project, a R.U.B.E. export or a scene file, with the files that it refers to.
 * A string is a path in Node, and is relative to the page in a browser.
 */
export async function importLevel(source: string | URL, options: ImportOptions = {}): Promise<Level> {
  checkOptions("options", options, ["pixelsPerMeter", "layers", "knownFiles", "readFile"]);
  checkCallback("readFile", options.readFile);
  const { path, read, listed } = await locate(source, options.readFile);
  const { pixelsPerMeter = null, layers = [], knownFiles = listed } = options;
  const keys = toJson({ pixels_per_meter: pixelsPerMeter, layers, known_files: knownFiles }, "options");
  const files = new FileCache(read);
  return toLevel(await files.retry(() => wasm.parse(files.readLevel(path), path, keys, files)));
}

/** The text of a scene file. Unlike `JSON.stringify`, it writes 64-bit tags and masks. */
export function stringifyScene(scene: Scene): string {
  return wasm.tidy(sceneText(scene));
}

/** The name and the summary of each scene that is built in. */
export function examples(): { name: string; summary: string }[] {
  return fromJson<[string, string][]>(wasm.examples()).map(([name, summary]) => ({ name, summary }));
}

/** The scene that is built in under a name, such as `harbour`. */
export function example(name: string): Scene {
  return toLevel(wasm.example(checkString("name", name))).scene;
}
