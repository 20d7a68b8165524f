// Liquid that flows.

import type { LiquidDefinition, ShapeDefinition } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import type { Outline } from "./outline.js";
import { checkBlend, toRows, type Vec2 } from "./values.js";

/** Where a ray meets a liquid. */
export interface LiquidHit {
  point: Vec2;
  /** The direction away from the particle that was hit. */
  normal: Vec2;
  /** The share of the ray before the hit. It is 0 if the ray starts in the liquid. */
  fraction: number;
  /** That of the liquid there. */
  velocity: Vec2;
}

/**
 * A kind of liquid, with all its particles. {@link World.addLiquid} makes one. A shape's `offset` and `angle` place it
 * in the world, and `blend` is a share of the way through the last step.
 */
export class Liquid extends Handle {
  /** @internal */
  protected get probe(): string {
    return "liquid.id";
  }

  /** A description of it as it is now. */
  definition(): LiquidDefinition {
    return this.call("liquid.definition");
  }

  /** Replaces its definition, such as to move or shut its emitters. Its particles stay, and so must its spacing. */
  redefine(liquid: LiquidDefinition): void {
    this.call("world.set_liquid", this, liquid);
  }

  /** Removes it with all its particles. */
  remove(): void {
    this.send("world.remove_liquid", this);
  }

  /** The distance between its particles. */
  get spacing(): number {
    return this.number("liquid.spacing");
  }

  /** How much of it there is. */
  get area(): number {
    return this.number("liquid.area");
  }

  /** Whether any of its particles is awake. */
  get awake(): boolean {
    return this.bool("liquid.is_awake");
  }

  /** Fills the part of a shape that is empty space, and gives the area that was added. */
  pour(shape: ShapeDefinition, velocity: Vec2 = [0, 0]): number {
    return this.call("world.pour", this, shape, velocity);
  }

  /** Adds particles, from an x and a y for each. Points that are much nearer than {@link spacing} fly apart. */
  addParticles(points: ArrayLike<number>, velocities: ArrayLike<number> = []): void {
    const pointRows = toRows("points", points, 2, "particle");
    const velocityRows = toRows("velocities", velocities, 2, "particle");
    this.link.host.addParticles(this.id, pointRows, velocityRows);
  }

  /** Removes the particles that are in a shape, and gives their area. */
  drain(shape: ShapeDefinition): number {
    return this.call("world.drain", this, shape);
  }

  /** How much of it is in a shape. */
  areaIn(shape: ShapeDefinition): number {
    return this.call("liquid.area_in", shape);
  }

  /** Where a segment first meets it. Shapes are not in the way. */
  castRay(from: Vec2, to: Vec2): LiquidHit | null {
    return this.call("liquid.cast_ray", from, to);
  }

  /** The x and y of each particle. Their order changes in each step. */
  points(blend = 1): Float32Array {
    return this.call("liquid.points", checkBlend(blend));
  }

  /** The x and y of each particle's velocity, in the order of {@link points}. */
  velocities(): Float32Array {
    return this.call("liquid.velocities");
  }

  /** The outline of each connected part of it, with its bubbles as holes. */
  outlines(blend = 1): Outline[] {
    return this.call("liquid.outlines", checkBlend(blend));
  }
}
