// A scene that has been imported or exported.

import type { Scene } from "./generated/scene.js";
import { fromJson } from "./json.js";

/** A scene for `World.fromScene` or `Prefab.fromScene`. */
export interface Level {
  scene: Scene;
  /** What the import or the export could not carry over. */
  warnings: string[];
}

/** The wasm side gives the text of a scene file, and then each warning. */
export function toLevel([text, ...warnings]: string[]): Level {
  return { scene: fromJson(text as string), warnings };
}
