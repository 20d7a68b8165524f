// Asks what is where in a world, and how shapes meet.

import type { Body } from "../body.js";
import { filterKeys, type ProbeFilter, probeKeys, type QueryFilter } from "../filter.js";
import type { Water } from "../fluids.js";
import type { Aabb, BodyDefinition, CharacterSettings, ShapeDefinition } from "../generated/definitions.js";
import type {
  CastHit,
  Collider,
  ManifoldPoint,
  NearestPoint,
  Overlap,
  Pose,
  Prediction,
  Separation,
  Slide,
  SweptHit,
} from "../results.js";
import { checkOptions, type Vec2 } from "../values.js";
import { WorldContents } from "./contents.js";

/** A shape that is in no world, at a pose. The position and the angle are zero by default. */
export interface PosedShape extends Partial<Pose> {
  shape: ShapeDefinition;
}

/** A shape that is in no world, on its way from one pose to another. By default it stays at `from`. */
export interface MovingShape {
  shape: ShapeDefinition;
  from: Partial<Pose>;
  to?: Partial<Pose>;
}

function poseValues(name: string, pose: Partial<Pose>): unknown[] {
  const { position = [0, 0], angle = 0 } = checkOptions(name, pose, ["position", "angle"]);
  return [position, angle];
}

function posedValues(name: string, posed: PosedShape): unknown[] {
  const { shape, ...pose } = checkOptions(name, posed, ["shape", "position", "angle"]);
  return [shape, ...poseValues(name, pose)];
}

function movingValues(name: string, moving: MovingShape): unknown[] {
  const { shape, from, to = from } = checkOptions(name, moving, ["shape", "from", "to"]);
  return [shape, ...poseValues(`${name}.from`, from), ...poseValues(`${name}.to`, to)];
}

/** The part of a {@link World} that answers questions and changes nothing. */
export abstract class WorldQueries extends WorldContents {
  /** The first shape on the way from one point to another. */
  castRay(from: Vec2, to: Vec2, filter?: QueryFilter): CastHit | null {
    return this.result("world.cast_ray", from, to, filterKeys(filter));
  }

  /** Whether any shape is in the way. It stops at the first that it finds, so it suits a line of sight. */
  castRayAny(from: Vec2, to: Vec2, filter?: QueryFilter): boolean {
    return this.call("world.cast_ray_any", from, to, filterKeys(filter));
  }

  /** The first hit on each shape on the way, nearest first. */
  castRayAll(from: Vec2, to: Vec2, filter?: QueryFilter): CastHit[] {
    return this.result("world.cast_ray_all", from, to, filterKeys(filter));
  }

  /** The first thing that a shape meets as it moves from one point to another, without turning. */
  castShape(shape: ShapeDefinition, from: Vec2, to: Vec2, filter?: ProbeFilter): CastHit | null {
    const { angle, keys } = probeKeys(filter);
    return this.result("world.cast_shape", shape, from, angle, to, keys);
  }

  /** The first hit on each thing that a shape would pass through, nearest first. */
  castShapeAll(shape: ShapeDefinition, from: Vec2, to: Vec2, filter?: ProbeFilter): CastHit[] {
    const { angle, keys } = probeKeys(filter);
    return this.result("world.cast_shape_all", shape, from, angle, to, keys);
  }

  /** The shapes that have a point inside or on their surface. */
  overlapPoint(point: Vec2, filter?: QueryFilter): Collider[] {
    return this.result("world.overlap_point", point, filterKeys(filter));
  }

  /** The shapes that overlap or touch a box. */
  overlapAabb(aabb: Aabb, filter?: QueryFilter): Collider[] {
    return this.result("world.overlap_aabb", aabb, filterKeys(filter));
  }

  /** What a shape would overlap or touch at a position. */
  overlapShape(shape: ShapeDefinition, position: Vec2, filter?: ProbeFilter): Collider[] {
    const { angle, keys } = probeKeys(filter);
    return this.result("world.overlap_shape", shape, position, angle, keys);
  }

  /** Like {@link overlapShape}, with the depth and the normal of each overlap. */
  overlapDepths(shape: ShapeDefinition, position: Vec2, filter?: ProbeFilter): Overlap[] {
    const { angle, keys } = probeKeys(filter);
    return this.result("world.overlap_depths", shape, position, angle, keys);
  }

  /** The shortest move that takes a shape to a place where it overlaps nothing. */
  wayOut(shape: ShapeDefinition, position: Vec2, filter?: ProbeFilter): Vec2 {
    const { angle, keys } = probeKeys(filter);
    return this.result("world.way_out", shape, position, angle, keys);
  }

  /** The nearest point of any shape that is at most `within` from a point. */
  nearestPoint(point: Vec2, within = Infinity, filter?: QueryFilter): NearestPoint | null {
    return this.result("world.nearest_point", point, within, filterKeys(filter));
  }

  /** The water that a point is in, waves included. */
  waterAt(point: Vec2): Water | null {
    return this.oneOrNull("water", "world.water_at", point);
  }

  /** The surface straight above a point that is in water, or else straight below the point. */
  waterSurface(point: Vec2): Vec2 | null {
    return this.call("world.water_surface", point);
  }

  /** How far a body would get if it were moved by `travel`, sliding along what it meets. */
  moveAndSlide(body: Body, travel: Vec2): Slide {
    return this.result("world.move_and_slide", body, travel);
  }

  /** Like {@link moveAndSlide}, by a character's rules for slopes and steps. */
  moveAndWalk(body: Body, travel: Vec2, rules: CharacterSettings = {}): Slide {
    return this.result("world.move_and_walk", body, travel, rules);
  }

  /** The path that a dynamic body would take if it were added now, for so many steps of `dt`, or the world's. */
  predict(body: BodyDefinition, steps: number, filter?: QueryFilter, dt?: number): Prediction {
    return this.result("world.predict", body, steps, dt ?? null, filterKeys(filter));
  }

  /** The distance between two shapes, and their closest points. The world gives only its unit of length. */
  separation(a: PosedShape, b: PosedShape): Separation {
    return this.result("probe.separation", ...posedValues("a", a), ...posedValues("b", b));
  }

  /** The contact points of two shapes whose gaps are at most `margin`, deepest first. */
  manifold(a: PosedShape, b: PosedShape, margin = 0): ManifoldPoint[] {
    return this.result("probe.manifold", ...posedValues("a", a), ...posedValues("b", b), margin);
  }

  /** When two shapes first touch, if they do, as each moves and turns along its path. */
  timeOfImpact(a: MovingShape, b: MovingShape): SweptHit | null {
    return this.result("probe.time_of_impact", ...movingValues("a", a), ...movingValues("b", b));
  }
}
