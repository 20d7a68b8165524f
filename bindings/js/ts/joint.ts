// A joint between two bodies, or between a body and the world.

import type { Body } from "./body.js";
import { carry } from "./carrier.js";
import type { JointDefinition, Motor, Spring } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import { GREATEST_FLOAT } from "./json.js";
import { withHandles } from "./json-ids.js";
import type { Bits, Vec2, Vec2Out } from "./values.js";

/** The lowest and the highest angle, travel or length. Either may be infinite. */
export type Limit = readonly [low: number, high: number];

/** JSON has an infinite bound as null, or as the greatest float. */
function bound(value: number | null, infinity: number): number {
  return value === null || Math.abs(value) >= GREATEST_FLOAT ? infinity : value;
}

/** A joint. {@link World.addJoint} makes one. Setting what its type does not have is an error. */
export class Joint extends Handle {
  /** @internal */
  protected get probe(): string {
    return "joint.id";
  }

  /** A description of it as it is now, with anchors and axis in its bodies' own frames, to make another like it. */
  definition(): JointDefinition {
    return withHandles(this.link, this.call("joint.definition"));
  }

  /** Removes it, and the gears on it. */
  remove(): void {
    this.send("world.remove_joint", this);
  }

  /** 64 bits for the game's own use. */
  get tag(): bigint {
    return this.read("joint.tag");
  }
  set tag(value: Bits) {
    this.send("joint.set_tag", value);
  }

  /** Its kind. */
  get type(): JointDefinition["type"] {
    return this.read("joint.kind");
  }

  /** Its first body, or `null` for the world. */
  get a(): Body | null {
    return this.oneOrNull("body", "joint.a");
  }

  /** Its second body. */
  get b(): Body {
    return this.one("body", "joint.b");
  }

  /** The two joints of a gear, or none. */
  geared(): Joint[] {
    return this.many("joint", "joint.geared");
  }

  /** Its anchors on `a` and `b`, in the world. */
  get anchors(): readonly [Vec2, Vec2] {
    return this.read("joint.anchors");
  }

  /** Its anchors in their bodies' frames. */
  get localAnchors(): readonly [Vec2, Vec2] {
    return this.read("joint.local_anchors");
  }

  /** Moves its anchors. Bodies that are then out of place are pulled into it. */
  setLocalAnchors(onA: Vec2, onB: Vec2): void {
    this.send("joint.set_local_anchors", onA, onB);
  }

  /** The axis of a prismatic or wheel joint, in the frame of `a`. */
  get localAxis(): Vec2 {
    return this.read("joint.local_axis");
  }
  set localAxis(value: Vec2) {
    this.send("joint.set_local_axis", value);
  }

  /** The angle of `b` against `a` at which the joint's angle is zero. */
  get referenceAngle(): number {
    return this.number("joint.reference_angle");
  }
  set referenceAngle(value: number) {
    this.send("joint.set_reference_angle", carry(value));
  }

  /** The fixed points of a pulley. */
  get grounds(): readonly [Vec2, Vec2] | null {
    return this.read("joint.grounds");
  }

  /** Moves the fixed points of a pulley. Its length stays. */
  setGrounds(overA: Vec2, overB: Vec2): void {
    this.send("joint.set_grounds", overA, overB);
  }

  /** A target joint's target, in the world, or a motor joint's offset, in the frame of `a`. */
  get target(): Vec2 | null {
    return this.read("joint.target");
  }
  set target(value: Vec2) {
    this.send("joint.set_target", value);
  }

  /** The angle to which a motor joint drives `b`, relative to `a`. */
  get targetAngle(): number | null {
    return this.read("joint.target_angle");
  }
  set targetAngle(value: number) {
    this.send("joint.set_target_angle", carry(value));
  }

  /** How far `b` has turned against `a`. Hinges and wheels count whole turns. */
  get angle(): number {
    return this.number("joint.angle");
  }

  /** The travel along its axis, the rope that a pulley has out, or else the distance between its anchors. */
  get travel(): number {
    return this.number("joint.travel");
  }

  /** The force with which it held `b` at the end of the last step. */
  get force(): Vec2 {
    return this.read("joint.force");
  }

  /** Writes {@link force} into `out`, and returns that. */
  getForce<Out extends Vec2Out>(out: Out): Out {
    return this.vector("joint.force", out);
  }

  /** The torque with which it held or drove `b` at the end of the last step. */
  get torque(): number {
    return this.number("joint.torque");
  }

  /** Its limit. */
  get limit(): Limit | null {
    const limit = this.read<[number | null, number | null] | null>("joint.limit");
    return limit && [bound(limit[0], -Infinity), bound(limit[1], Infinity)];
  }
  set limit(value: Limit | null) {
    this.call("joint.set_limit", value);
  }

  /** Its motor. */
  get motor(): Readonly<Motor> | null {
    const motor = this.read<Motor | null>("joint.motor");
    return motor && { ...motor, max: bound(motor.max, Infinity) };
  }
  set motor(value: Motor | null) {
    this.call("joint.set_motor", value);
  }

  /** Its spring. */
  get spring(): Readonly<Spring> | null {
    return this.read("joint.spring");
  }
  set spring(value: Readonly<Spring> | null) {
    this.call("joint.set_spring", value);
  }

  /** The length of a distance joint, a rope or a pulley. Setting `null` takes the present one. */
  get length(): number | null {
    return this.read("joint.length");
  }
  set length(value: number | null) {
    this.send("joint.set_length", carry(value));
  }

  /** The ratio of a gear or a pulley, if it is not the default. */
  get ratio(): number | null {
    return this.read("joint.ratio");
  }
  set ratio(value: number | null) {
    this.send("joint.set_ratio", carry(value));
  }

  /** The greatest force of a friction, motor or target joint, if it is not the default. */
  get maxForce(): number | null {
    return this.read("joint.max_force");
  }
  set maxForce(value: number | null) {
    this.send("joint.set_max_force", carry(value));
  }

  /** The greatest torque of a friction or motor joint, if it is not the default. */
  get maxTorque(): number | null {
    return this.read("joint.max_torque");
  }
  set maxTorque(value: number | null) {
    this.send("joint.set_max_torque", carry(value));
  }

  /** The share of its error that a motor joint corrects in a step, if it is not the default. */
  get correction(): number | null {
    return this.read("joint.correction");
  }
  set correction(value: number | null) {
    this.send("joint.set_correction", carry(value));
  }

  /** The force that breaks it. */
  get breakForce(): number | null {
    return this.read("joint.break_force");
  }
  set breakForce(value: number | null) {
    this.send("joint.set_break_force", carry(value));
  }

  /** The torque that breaks it. */
  get breakTorque(): number | null {
    return this.read("joint.break_torque");
  }
  set breakTorque(value: number | null) {
    this.send("joint.set_break_torque", carry(value));
  }

  /** Whether a rope bends around the corners of the level. */
  get wrap(): boolean {
    return this.bool("joint.wraps");
  }
  set wrap(value: boolean) {
    this.send("joint.set_wrap", value);
  }

  /** The points at which a rope that wraps is bent, from `a` to `b`. */
  bends(): Vec2[] {
    return this.call("joint.bends");
  }

  /** A disabled joint holds nothing. */
  get enabled(): boolean {
    return this.bool("joint.is_enabled");
  }
  set enabled(value: boolean) {
    this.send("joint.set_enabled", value);
  }

  /** Whether its bodies still collide with each other. */
  get collideConnected(): boolean {
    return this.bool("joint.collides_connected");
  }
  set collideConnected(value: boolean) {
    this.send("joint.set_collide_connected", value);
  }
}
