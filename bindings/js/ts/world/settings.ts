// A world's settings, its clock and its totals.

import { Callee } from "../callee.js";
import { carry } from "../carrier.js";
import type { Aabb, Air, BodyDefinition, Settings } from "../generated/definitions.js";
import type { Counts } from "../results.js";
import type { Vec2, Vec2Out } from "../values.js";

/** The part of a {@link World} that holds for all that is in it. */
export abstract class WorldSettings extends Callee {
  /** The settings that the world was made with, as they are now. The units cannot change. */
  get settings(): Readonly<Settings> {
    return this.read("world.settings");
  }
  set settings(value: Readonly<Settings>) {
    this.call("world.set_settings", value);
  }

  /** The acceleration of free fall. Setting it wakes every body. */
  get gravity(): Vec2 {
    return this.read("world.gravity");
  }
  set gravity(value: Vec2) {
    this.send("world.set_gravity", value);
  }

  /** Writes {@link gravity} into `out`, and returns that. */
  getGravity<Out extends Vec2Out>(out: Out): Out {
    return this.vector("world.gravity", out);
  }

  /** How many of the game's units of length make a metre. */
  get unitsPerMeter(): number {
    return this.number("world.units_per_meter");
  }

  /** The solver's sub-steps in each step. */
  get substeps(): number {
    return this.integer("world.substeps");
  }

  /** Whether bodies at rest fall asleep. */
  get allowsSleep(): boolean {
    return this.bool("world.allows_sleep");
  }

  /** The least speed of approach that is reported as a hit. */
  get hitSpeed(): number {
    return this.number("world.hit_speed");
  }

  /** The fastest that a dynamic body may go. */
  get maxSpeed(): number {
    return this.number("world.max_speed");
  }

  /** A body that ends a step wholly outside this box is removed, with an event, unless it is static or disabled. */
  get bounds(): Aabb | null {
    return this.read("world.bounds");
  }
  set bounds(value: Aabb | null) {
    this.call("world.set_bounds", value);
  }

  /** The fluid that fills the space outside the water. */
  get air(): Readonly<Air> | null {
    return this.read("world.air");
  }
  set air(value: Readonly<Air> | null) {
    this.call("world.set_air", value);
  }

  /** The definition of a round body that lifts five times its own mass in the world's {@link air}. */
  balloon(radius: number): BodyDefinition {
    return this.call("world.balloon", radius);
  }

  /** If true, tags may differ between peers, and are left out of the hash and of ids. */
  get localTags(): boolean {
    return this.bool("world.has_local_tags");
  }
  set localTags(value: boolean) {
    this.send("world.set_local_tags", value);
  }

  /** The seconds in a step: the scene's, or 1/60. */
  get dt(): number {
    return this.number("world.dt");
  }
  set dt(value: number) {
    this.send("world.set_dt", carry(value));
  }

  /** While it is true, steps do nothing. The world can still be edited and queried. */
  get paused(): boolean {
    return this.bool("world.is_paused");
  }
  set paused(value: boolean) {
    this.send("world.set_paused", value);
  }

  /** The seconds simulated so far. */
  get time(): number {
    return this.number("world.time");
  }

  /** The steps taken so far, without those that were paused or had no length. */
  get stepCount(): number {
    return this.integer("world.step_count");
  }

  /** How far the frame is between the start and the end of the last step, after {@link World.advance}. */
  get blend(): number {
    return this.number("world.blend");
  }

  /** The most steps that {@link World.advance} takes in one frame; 8 by default. */
  get maxSteps(): number {
    return this.integer("world.max_steps");
  }
  set maxSteps(value: number) {
    this.send("world.set_max_steps", value);
  }

  /** The seconds that {@link maxSteps} has dropped so far. */
  get droppedTime(): number {
    return this.number("world.dropped_time");
  }

  /** Counts what the world holds. */
  counts(): Counts {
    return this.result("world.counts");
  }

  /** Moves the origin to `by`: every position becomes that much less, and nothing else changes. */
  shiftOrigin(by: Vec2): void {
    this.send("world.shift_origin", by);
  }

  /** Checks the engine's own structures, which is slow. An error means a fault in the engine. */
  validate(): void {
    this.send("world.validate");
  }
}
