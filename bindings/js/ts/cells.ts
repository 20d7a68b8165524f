// The cells in wasm memory through which plain arguments and replies cross. `src/call.rs` is the other side.

import { cells as findCells } from "./generated/core.js";
import { memory } from "./module.js";

const ADDRESS = findCells();
const COUNT = 16;

/** Views of the same cells, of 8 bytes each. The first holds the target, and then the reply. */
class Cells {
  readonly words = new Uint32Array(memory.buffer, ADDRESS, 2 * COUNT);
  readonly floats = new Float32Array(memory.buffer, ADDRESS, 2 * COUNT);
  readonly doubles = new Float64Array(memory.buffer, ADDRESS, COUNT);
  readonly bits = new BigUint64Array(memory.buffer, ADDRESS, COUNT);
}

let views = new Cells();

/** The views, which last until the next call into the module: growth of its memory empties them. */
export function cells(): Cells {
  if (views.words.length === 0) views = new Cells();
  return views;
}
