// What queries and cuts give, and how the engine's JSON becomes that.

import type { Body } from "./body.js";
import type { Aabb } from "./generated/definitions.js";
import { handleFromJson, type JsonId } from "./json-ids.js";
import type { Link } from "./link.js";
import { camelCase } from "./module.js";
import type { Outline } from "./outline.js";
import type { Shape } from "./shape.js";
import type { Bits, Vec2 } from "./values.js";

/** Where a body's origin is, and how it is turned. */
export interface Pose {
  position: Vec2;
  angle: number;
}

/** A body with its tag, which is still of use when the body is gone. */
export interface TaggedBody {
  body: Body;
  bodyTag: bigint;
}

/** A shape and the body that it is on, with their tags. */
export interface Collider extends TaggedBody {
  shape: Shape;
  shapeTag: bigint;
}

/** A point on a shape. */
export interface SurfacePoint extends Collider {
  point: Vec2;
  /** The unit vector out of the surface, or zero if the query began inside. */
  normal: Vec2;
  /** The material id of the surface there. */
  materialId: number;
}

/** Where a ray or a shape is stopped. */
export interface CastHit extends SurfacePoint {
  /** The share of the way, from 0 to 1. */
  fraction: number;
  /** The length of the way up to the hit. */
  distance: number;
}

/** The point of any shape that is nearest to a given point. */
export interface NearestPoint extends SurfacePoint {
  distance: number;
}

/** What a character stands on or runs into. */
export interface Surface extends SurfacePoint {
  /** The velocity of the surface there, with that of its belt. */
  velocity: Vec2;
}

/** How deep a shape is in another. */
export interface Overlap extends Collider {
  /** The length of the shortest move that parts them. */
  depth: number;
  /** The direction of that move. */
  normal: Vec2;
  /** Where they would then touch. */
  point: Vec2;
}

/** A point at which a body touches another. */
export interface ContactPoint {
  /** The shape of the body that was asked. */
  own: Collider;
  other: Collider;
  point: Vec2;
  /** The unit normal from `own` to `other`. It points down for a body that stands on the ground. */
  normal: Vec2;
  /** The gap, which is negative for a penetration. */
  separation: number;
  /** The impulse that pushed the two apart, in the last step in which they were awake. */
  impulse: number;
  /** The force of friction on `own`. */
  frictionForce: Vec2;
}

/** How far a body can move. */
export interface Slide {
  travel: Vec2;
  /** What it then stands on. */
  ground: Surface | null;
  /** The last thing that it ran into that is neither ground nor ceiling. */
  wall: Surface | null;
  /** What it ran into overhead. */
  ceiling: Surface | null;
  /** Whether it overlaps something and has no way out. */
  crushed: boolean;
}

/** A hit on a predicted path. */
export interface PredictedHit extends Collider {
  /** The hit comes after the pose with this index, and before the next. */
  step: number;
  point: Vec2;
  /** The unit vector out of the surface. */
  normal: Vec2;
  /** The speed of approach. */
  speed: number;
}

/** The path that a body would take. */
export interface Prediction {
  /** Its pose at the start, and after each step. The list ends early if the body sleeps, shatters or is removed. */
  poses: Pose[];
  hits: PredictedHit[];
}

/** The distance between two shapes. */
export interface Separation {
  /** The gap or, if they overlap, minus the depth. */
  distance: number;
  /** The unit vector along which the second would move away from the first. */
  normal: Vec2;
  /** A point on the surface of each. */
  points: [Vec2, Vec2];
}

/** A contact point of two shapes. */
export interface ManifoldPoint {
  /** Midway between the two surfaces. */
  point: Vec2;
  /** The unit normal, from the first shape to the second. */
  normal: Vec2;
  /** The gap, which is negative for a penetration. */
  separation: number;
}

/** Where two moving shapes first touch. */
export interface SweptHit {
  /** The share of their paths, from 0 to 1. */
  fraction: number;
  point: Vec2;
  /** The unit normal, from the first shape to the second. */
  normal: Vec2;
}

/** A body that a cut has made. */
export interface Piece {
  body: Body;
  /** One for each of its solid shapes, in the parent's frame, to cut a sprite by. */
  outlines: Outline[];
}

/** What an edit has done to a body's material. */
export interface Change {
  /** The bodies that came from it. */
  pieces: Piece[];
  /** The box around the material that it gained or lost, in its own frame, if there is any. */
  changed: Aabb | null;
}

/** A body that a slice has divided. It is gone, unless it has anchors. */
export interface Split extends TaggedBody, Change {}

/** A body that has been carved. */
export interface Carving extends TaggedBody, Change {
  /** The area that was removed. */
  area: number;
  /** What was left too small to simulate, in the body's frame. */
  crumbs: Outline[];
}

/** What a fill has added to a body. */
export interface Filling extends Change {
  area: number;
}

/** The push of an explosion on one body. */
export interface Blast extends TaggedBody {
  impulse: Vec2;
  /** About the body's centre of mass. */
  angularImpulse: number;
}

/** What a world holds. */
export interface Counts {
  bodies: number;
  awakeBodies: number;
  shapes: number;
  joints: number;
  /** Pairs of convex parts that are near each other. */
  pairs: number;
  /** The pairs that touch. */
  contacts: number;
  /** The islands that the last step solved. */
  islands: number;
  /** The sets of bodies that it solved directly: machines, and whatever bears a heavy load. */
  directBlocks: number;
}

/** @internal Gives a reply handles in place of ids, and keys in camel case. A `collider` merges with its parent. */
export function toResult(link: Link, json: unknown): unknown {
  if (typeof json !== "object" || json === null) return json;
  if (Array.isArray(json)) return json.map((item) => toResult(link, item));
  const result: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(json)) {
    if (key === "collider") {
      Object.assign(result, toResult(link, value));
    } else if (key === "changed") {
      // The corners of an empty box are infinite, which JSON has as null.
      result[key] = value.min[0] === null ? null : value;
    } else if (key === "body" && Array.isArray(value)) {
      result[key] = handleFromJson(link, key, value as JsonId);
    } else if ((key === "body" || key === "shape") && value?.id) {
      const { id, tag }: { id: JsonId; tag: Bits } = value;
      result[key] = handleFromJson(link, key, id);
      result[`${key}Tag`] = BigInt(tag);
    } else {
      result[camelCase(key)] = toResult(link, value);
    }
  }
  return result;
}
