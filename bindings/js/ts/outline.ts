// Polygons that are in no world: tracing pictures, measuring, simplifying and triangulating.

import { Host } from "./generated/core.js";
import type { Aabb } from "./generated/definitions.js";
import { HANDLE_CLASSES } from "./handle-classes.js";
import { Link } from "./link.js";
import { checkOptions, type Vec2 } from "./values.js";

/** A polygon that may be concave and have holes. With `type: "polygon"` added, it is a shape's definition. */
export interface Outline {
  points: readonly Vec2[];
  holes?: readonly Vec2[][];
}

/** How to trace a picture. */
export interface TraceOptions {
  /** The least opacity of a solid pixel; 128 by default. */
  threshold?: number;
  /** The size of a pixel in the world; `[1, 1]` by default. A negative height turns the picture upright for y up. */
  pixelSize?: Vec2;
}

/** Every call is made on a world, though these read nothing from it. */
let emptyWorld: Link | undefined;

function call<Reply>(name: string, ...values: unknown[]): Reply {
  emptyWorld ??= new Link(Host.create("{}"), HANDLE_CLASSES);
  return emptyWorld.call(name, 0n, values) as Reply;
}

/** The functions on outlines. */
export const Outline = {
  /** An outline for each island of a picture. `alpha` has a byte for each pixel, row by row. */
  trace(alpha: Uint8Array | Uint8ClampedArray, width: number, options: TraceOptions = {}): Outline[] {
    const { threshold = 128, pixelSize = [1, 1] } = checkOptions("options", options, ["threshold", "pixelSize"]);
    return call("outline.trace", alpha, width, threshold, pixelSize);
  },

  /** The area without the holes. */
  area(outline: Outline): number {
    return call("outline.area", outline);
  },

  /** The centre of the area. */
  centroid(outline: Outline): Vec2 {
    return call("outline.centroid", outline);
  },

  /** The least box around it. */
  aabb(outline: Outline): Aabb {
    return call("outline.aabb", outline);
  },

  /** Whether a point is in the material or on its edge. */
  contains(outline: Outline, point: Vec2): boolean {
    return call("outline.contains", outline, point);
  },

  /** The outline through fewer of its points, with every dropped point within `tolerance` of it. */
  simplified(outline: Outline, tolerance: number): Outline {
    return call("outline.simplified", outline, tolerance);
  },

  /** Counter-clockwise triangles that cover it exactly, to draw it with. */
  triangles(outline: Outline): [Vec2, Vec2, Vec2][] {
    return call("outline.triangles", outline);
  },
};
