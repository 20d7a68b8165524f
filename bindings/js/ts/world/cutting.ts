// Slices, shatters, carves, fills and blows up what is in a world.

import type { Body } from "../body.js";
import { filterKeys, type QueryFilter } from "../filter.js";
import type { Explosion, ShapeDefinition, Shatter } from "../generated/definitions.js";
import type { Blast, Carving, Filling, Piece, Split } from "../results.js";
import type { Vec2 } from "../values.js";
import { WorldQueries } from "./queries.js";

/** The part of a {@link World} that cuts. A shape's `offset` and `angle` place it in the world. */
export abstract class WorldCutting extends WorldQueries {
  /** Divides each cuttable body that the segment goes right across, and parts the cords that it touches. */
  slice(from: Vec2, to: Vec2, filter?: QueryFilter): Split[] {
    return this.result("world.slice", from, to, filterKeys(filter));
  }

  /** Like {@link slice}, along a path through 2 to 1,024 points, which may bend inside a body. */
  slicePath(points: readonly Vec2[], filter?: QueryFilter): Split[] {
    return this.result("world.slice_path", points, filterKeys(filter));
  }

  /** Like {@link slice} for one body, cuttable or not. It gives no pieces if the body stays whole. */
  sliceBody(body: Body, from: Vec2, to: Vec2): Piece[] {
    return this.result("world.slice_body", body, from, to);
  }

  /** Breaks a body, cuttable or not, into shards. */
  shatter(body: Body, shatter: Shatter): Piece[] {
    return this.result("world.shatter", body, shatter);
  }

  /** Subtracts a shape from every cuttable body. */
  carve(shape: ShapeDefinition, filter?: QueryFilter): Carving[] {
    return this.result("world.carve", shape, filterKeys(filter));
  }

  /** Adds to a body the part of a shape that is empty space. */
  fill(body: Body, shape: ShapeDefinition): Filling {
    return this.result("world.fill", body, shape);
  }

  /** Pushes the bodies that an explosion reaches away from its centre. A solid shape is cover for what is behind it. */
  explode(explosion: Explosion, filter?: QueryFilter): Blast[] {
    return this.result("world.explode", explosion, filterKeys(filter));
  }
}
