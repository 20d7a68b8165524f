// A shape on a body.

import type { Body } from "./body.js";
import { carry } from "./carrier.js";
import type { Aabb, Belt, Combine, Filter, ShapeDefinition } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import type { Outline } from "./outline.js";
import type { Collider } from "./results.js";
import { ALL_BITS, type Bits, type Vec2 } from "./values.js";

/** A collision filter with all its keys. */
export interface FullFilter extends Required<Filter> {
  category: bigint;
  mask: bigint;
}

/** A shape on a body. {@link Body.shapes} lists them. */
export class Shape extends Handle {
  /** @internal */
  protected get probe(): string {
    return "shape.id";
  }

  /** A description of it as it is now, to make another like it. */
  definition(): ShapeDefinition {
    return this.call("shape.definition");
  }

  /** Removes it, and updates its body's mass. */
  remove(): void {
    this.send("world.remove_shape", this);
  }

  /** The body that it is on. */
  get body(): Body {
    return this.one("body", "shape.body");
  }

  /** 64 bits for the game's own use. */
  get tag(): bigint {
    return this.read("shape.tag");
  }
  set tag(value: Bits) {
    this.send("shape.set_tag", value);
  }

  /** Its form in its body's frame. Setting it takes the form, offset and angle of a definition, and no other key. */
  get geometry(): ShapeDefinition {
    return this.read("shape.geometry");
  }
  set geometry(value: ShapeDefinition) {
    this.call("shape.set_geometry", value);
  }

  /** A polygon in its body's frame whose sides are within `tolerance` of any curve. A line or a chain has none. */
  outline(tolerance: number): Outline | null {
    return this.call("shape.outline", tolerance);
  }

  /** The least box around it, in the world. */
  get aabb(): Aabb {
    return this.read("shape.aabb");
  }

  /** Its area. A segment or a chain has none. */
  get area(): number {
    return this.number("shape.area");
  }

  /** The mass that its density gives it. */
  get mass(): number {
    return this.number("shape.mass");
  }

  /** Its mass for each unit of area. */
  get density(): number {
    return this.number("shape.density");
  }
  set density(value: number) {
    this.send("shape.set_density", carry(value));
  }

  /** Its coefficient of friction. */
  get friction(): number {
    return this.number("shape.friction");
  }
  set friction(value: number) {
    this.send("shape.set_friction", carry(value));
  }

  /** Its coefficient of friction at rest, if that differs. */
  get staticFriction(): number | null {
    return this.read("shape.static_friction");
  }
  set staticFriction(value: number | null) {
    this.send("shape.set_static_friction", carry(value));
  }

  /** How its friction combines with another shape's, unless it leaves the choice to that shape. */
  get frictionCombine(): Combine | null {
    return this.read("shape.friction_combine");
  }
  set frictionCombine(value: Combine | null) {
    this.call("shape.set_friction_combine", value);
  }

  /** The share of the speed that a bounce gives back. */
  get restitution(): number {
    return this.number("shape.restitution");
  }
  set restitution(value: number) {
    this.send("shape.set_restitution", carry(value));
  }

  /** How its restitution combines with another shape's, unless it leaves the choice to that shape. */
  get restitutionCombine(): Combine | null {
    return this.read("shape.restitution_combine");
  }
  set restitutionCombine(value: Combine | null) {
    this.call("shape.set_restitution_combine", value);
  }

  /** Resists rolling with a torque of up to this × radius × normal force. */
  get rollingResistance(): number {
    return this.number("shape.rolling_resistance");
  }
  set rollingResistance(value: number) {
    this.send("shape.set_rolling_resistance", carry(value));
  }

  /** A number of the game's own, up to 65535, that hits and rays report. Setting it drops the ids of its edges. */
  get materialId(): number {
    return this.integer("shape.material_id");
  }
  set materialId(value: number) {
    this.send("shape.set_material_id", value);
  }

  /** The material id of each edge, if it is a chain that was given them. */
  get edgeMaterialIds(): readonly number[] {
    return this.read("shape.edge_material_ids");
  }

  /** A disabled shape meets nothing, and adds no mass. */
  get enabled(): boolean {
    return this.bool("shape.is_enabled");
  }
  set enabled(value: boolean) {
    this.send("shape.set_enabled", value);
  }

  /** What it collides with. A key that is left out of a new filter gets its default. */
  get filter(): Readonly<FullFilter> {
    const { category = 1n, mask = ALL_BITS, group = 0, scope = 0 } = this.read<Filter>("shape.filter");
    return { category: BigInt(category), mask: BigInt(mask), group, scope };
  }
  set filter(value: Filter) {
    this.call("shape.set_filter", value);
  }

  /** A sensor only reports overlaps, and adds no mass. */
  get sensor(): boolean {
    return this.bool("shape.is_sensor");
  }
  set sensor(value: boolean) {
    this.send("shape.set_sensor", value);
  }

  /** Whether this sensor also reports other sensors. */
  get seesSensors(): boolean {
    return this.bool("shape.sees_sensors");
  }
  set seesSensors(value: boolean) {
    this.send("shape.set_sees_sensors", value);
  }

  /** The shapes that are in this sensor. */
  visitors(): Collider[] {
    return this.result("shape.visitors");
  }

  /** The sensors that this shape is in. */
  visitedSensors(): Collider[] {
    return this.result("shape.visited_sensors");
  }

  /** Whether its contacts and hits are reported. */
  get events(): boolean {
    return this.bool("shape.has_events");
  }
  set events(value: boolean) {
    this.send("shape.set_events", value);
  }

  /** Whether its contacts go to the hook of a step. */
  get hooks(): boolean {
    return this.bool("shape.has_hooks");
  }
  set hooks(value: boolean) {
    this.send("shape.set_hooks", value);
  }

  /** The solid side of a one-way platform, in its body's frame. */
  get oneWay(): Vec2 | null {
    return this.read("shape.one_way");
  }
  set oneWay(value: Vec2 | null) {
    this.send("shape.set_one_way", value);
  }

  /** The regions of its surface that move. */
  get belts(): readonly Belt[] {
    return this.read("shape.belts");
  }
  set belts(value: readonly Belt[]) {
    this.call("shape.set_belts", value);
  }

  /** Sets all its belts to one speed. */
  setBeltSpeed(speed: number): void {
    this.send("shape.set_belt_speed", carry(speed));
  }

  /** How far the belt at `index` has moved, clockwise, to scroll a texture by. */
  beltDistance(index: number): number | null {
    return this.call("shape.belt_distance", index);
  }
}
