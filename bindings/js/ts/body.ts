// A body's properties, its parts and its removal.

import { BodyMotion } from "./body-motion.js";
import { carry } from "./carrier.js";
import type { Character } from "./character.js";
import { wrong } from "./error.js";
import type {
  Aabb,
  BodyDefinition,
  BodyType,
  CharacterSettings,
  Floor,
  Fragile,
  Motor,
  ShapeDefinition,
} from "./generated/definitions.js";
import type { Joint } from "./joint.js";
import type { Outline } from "./outline.js";
import type { Instance } from "./parts.js";
import type { ContactPoint } from "./results.js";
import type { Shape } from "./shape.js";
import type { Bits, Vec2, Vec2Out } from "./values.js";

/** A rigid body. {@link World.addBody} makes one. */
export class Body extends BodyMotion {
  /** @internal */
  protected get probe(): string {
    return "body.id";
  }

  /** A description of it as it is now, with its shapes but not its joints, to make another like it. */
  definition(): BodyDefinition {
    return this.call("body.definition");
  }

  /** Removes it with its shapes and its joints. */
  remove(): void {
    this.send("world.remove_body", this);
  }

  /** Its name, if the world came from a scene. */
  get name(): string | null {
    return this.call("world.body_name", this);
  }

  /** 64 bits for the game's own use. */
  get tag(): bigint {
    return this.read("body.tag");
  }
  set tag(value: Bits) {
    this.send("body.set_tag", value);
  }

  /** What moves it. A body that is made static stops. */
  get type(): BodyType {
    return this.read("body.body_type");
  }
  set type(value: BodyType) {
    this.call("body.set_body_type", value);
  }

  /** Whether steps move it. Setting it wakes its whole island, or stops that and puts it to sleep. */
  get awake(): boolean {
    return this.bool("body.is_awake");
  }
  set awake(value: boolean) {
    this.send("body.set_awake", value);
  }

  /** A disabled body neither moves nor collides. */
  get enabled(): boolean {
    return this.bool("body.is_enabled");
  }
  set enabled(value: boolean) {
    this.send("body.set_enabled", value);
  }

  /** Its mass, which is zero unless it is dynamic or a physical character. {@link massOverride} sets it. */
  get mass(): number {
    return this.number("body.mass");
  }

  /** Its moment of inertia about its centre of mass. */
  get inertia(): number {
    return this.number("body.inertia");
  }

  /** Its moment of inertia about a point of its own frame. */
  inertiaAbout(local: Vec2): number {
    return this.call("body.inertia_about", local);
  }

  /** Its centre of mass in its own frame. */
  get localCenter(): Vec2 {
    return this.read("body.local_center");
  }

  /** Writes {@link localCenter} into `out`, and returns that. */
  getLocalCenter<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.local_center", out);
  }

  /** The mass that it has in place of what density gives. */
  get massOverride(): number | null {
    return this.read("body.mass_override");
  }
  set massOverride(value: number | null) {
    this.send("body.set_mass", carry(value));
  }

  /** The local centre of mass that it has in place of what density gives. */
  get centerOfMassOverride(): Vec2 | null {
    return this.read("body.center_of_mass_override");
  }
  set centerOfMassOverride(value: Vec2 | null) {
    this.send("body.set_center_of_mass", value);
  }

  /** The moment of inertia that it has in place of what density gives. */
  get inertiaOverride(): number | null {
    return this.read("body.inertia_override");
  }
  set inertiaOverride(value: number | null) {
    this.send("body.set_inertia", carry(value));
  }

  /** With a damping of c, its speed after t seconds is multiplied by e^(−ct). */
  get linearDamping(): number {
    return this.number("body.linear_damping");
  }
  set linearDamping(value: number) {
    this.send("body.set_linear_damping", carry(value));
  }

  /** The same for its spin. */
  get angularDamping(): number {
    return this.number("body.angular_damping");
  }
  set angularDamping(value: number) {
    this.send("body.set_angular_damping", carry(value));
  }

  /** The factor on the world's gravity. */
  get gravityScale(): number {
    return this.number("body.gravity_scale");
  }
  set gravityScale(value: number) {
    this.send("body.set_gravity_scale", carry(value));
  }

  /** A constant acceleration, besides gravity. */
  get acceleration(): Vec2 {
    return this.read("body.acceleration");
  }
  set acceleration(value: Vec2) {
    this.send("body.set_acceleration", value);
  }

  /** Writes {@link acceleration} into `out`, and returns that. */
  getAcceleration<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.acceleration", out);
  }

  /** The speed under which it counts as at rest. */
  get sleepSpeed(): number {
    return this.number("body.sleep_speed");
  }
  set sleepSpeed(value: number) {
    this.send("body.set_sleep_speed", carry(value));
  }

  /** Whether it falls asleep at rest. */
  get canSleep(): boolean {
    return this.bool("body.can_sleep");
  }
  set canSleep(value: boolean) {
    this.send("body.set_can_sleep", value);
  }

  /** If true, it never turns. */
  get lockRotation(): boolean {
    return this.bool("body.is_rotation_locked");
  }
  set lockRotation(value: boolean) {
    this.send("body.set_lock_rotation", value);
  }

  /** If true, it never moves along the world's x axis. */
  get lockX(): boolean {
    return this.bool("body.is_x_locked");
  }
  set lockX(value: boolean) {
    this.send("body.set_lock_x", value);
  }

  /** If true, it never moves along the world's y axis. */
  get lockY(): boolean {
    return this.bool("body.is_y_locked");
  }
  set lockY(value: boolean) {
    this.send("body.set_lock_y", value);
  }

  /** Its greatest speed, if that is not left to the world. */
  get maxSpeed(): number | null {
    return this.read("body.max_speed");
  }
  set maxSpeed(value: number | null) {
    this.send("body.set_max_speed", carry(value));
  }

  /** Whether slices and carves affect it. Setting `null` leaves that to its type again. */
  get cuttable(): boolean {
    return this.bool("body.is_cuttable");
  }
  set cuttable(value: boolean | null) {
    this.send("body.set_cuttable", value);
  }

  /** Local points of a static body. What a cut separates from all of them falls. */
  get anchors(): readonly Vec2[] {
    return this.read("body.anchors");
  }
  set anchors(value: readonly Vec2[]) {
    this.call("body.set_anchors", value);
  }

  /** Makes it shatter on a hard hit. */
  get fragile(): Fragile | null {
    return this.read("body.fragile");
  }
  set fragile(value: Fragile | null) {
    this.call("body.set_fragile", value);
  }

  /** Its friction with the floor, in a game that is seen from above. */
  get floor(): Floor | null {
    return this.read("body.floor");
  }
  set floor(value: Floor | null) {
    this.call("body.set_floor", value);
  }

  /** Steers, drives or brakes one of the tyres of its {@link floor}. */
  setTyre(index: number, angle: number, motor: Motor | null = null): void {
    this.call("body.set_tyre", index, angle, motor);
  }

  /** The local outline that displaces water in place of its shapes, as for a hollow boat. */
  get hull(): readonly Vec2[] | null {
    return this.read("body.hull");
  }
  set hull(value: readonly Vec2[] | null) {
    this.call("body.set_hull", value);
  }

  /** Whether any of it is in water. */
  get isWet(): boolean {
    return this.bool("body.is_wet");
  }

  /** The share of its area that is in water, from 0 to 1. */
  get wetShare(): number {
    return this.number("body.wet_share");
  }

  /** The centre of the area that is in water, where the lift acts. */
  get wetCenter(): Vec2 | null {
    return this.read("body.wet_center");
  }

  /** The least box around its shapes. */
  get aabb(): Aabb {
    return this.read("body.aabb");
  }

  /** The area of its enabled shapes that are not sensors. */
  get area(): number {
    return this.number("body.area");
  }

  /** Stretches it about its origin, along its own axes. A negative factor mirrors it. */
  scale(factors: Vec2): void {
    this.send("body.scale", factors);
  }

  /** The outline of each connected area of its solid shapes, in its own frame, and clipped to `region` if given. */
  outlines(region?: Aabb): Outline[] {
    return region === undefined ? this.call("body.outlines") : this.call("body.outlines_in", region);
  }

  /** A number that changes whenever the {@link outlines} in this box do, and is much quicker to get. */
  outlineHash(region: Aabb): bigint {
    return this.call("body.outline_hash", region);
  }

  /** The character that it is, if it is one. */
  get character(): Character | null {
    return this.call("body.character") === null ? null : this.link.handle("character", this.id);
  }

  /** Makes a kinematic body a character. */
  makeCharacter(settings: CharacterSettings = {}): Character {
    if (settings === null) throw wrong("settings", settings, "an object");
    this.call("body.set_character", settings);
    return this.link.handle("character", this.id);
  }

  /** The instance that it was spawned with, or that the body which it is a piece of was. */
  get instance(): Instance | null {
    return this.oneOrNull("instance", "body.instance");
  }

  /** Its shapes, in the order in which they were added. */
  shapes(): Shape[] {
    return this.many("shape", "body.shapes");
  }

  /** Adds a shape, and updates its mass. */
  addShape(shape: ShapeDefinition): Shape {
    return this.one("shape", "world.add_shape", this, shape);
  }

  /** Adds shapes, and updates its mass once. If any shape is refused, none is added. */
  addShapes(shapes: readonly ShapeDefinition[]): Shape[] {
    return this.many("shape", "world.add_shapes", this, shapes);
  }

  /** Its joints. */
  joints(): Joint[] {
    return this.many("joint", "body.joints");
  }

  /** The points at which it touches other bodies, asleep or awake. */
  contacts(): ContactPoint[] {
    return this.result("body.contacts");
  }

  /** The bodies that it passes through because of {@link World.ignorePair}. */
  ignoredBodies(): Body[] {
    return this.many("body", "body.ignored_bodies");
  }
}
