// Where a body is, how it moves, and what pushes it.

import { carry } from "./carrier.js";
import { Handle } from "./handle.js";
import type { Pose } from "./results.js";
import { checkBlend, checkNumber, type Vec2, type Vec2Out } from "./values.js";

const scratch: [number, number] = [0, 0];

/** The part of a {@link Body} that a game uses in every frame. Its numbers, and its `out` forms, allocate nothing. */
export abstract class BodyMotion extends Handle {
  /** The x of its origin. Setting it teleports the body. */
  get x(): number {
    return this.getPosition(scratch)[0];
  }
  set x(value: number) {
    this.getPosition(scratch)[0] = checkNumber("x", value);
    this.position = scratch;
  }

  /** The y of its origin. Setting it teleports the body. */
  get y(): number {
    return this.getPosition(scratch)[1];
  }
  set y(value: number) {
    this.getPosition(scratch)[1] = checkNumber("y", value);
    this.position = scratch;
  }

  /** Where its origin is. Setting it teleports the body, which does not collide with what lies between. */
  get position(): Vec2 {
    return this.read("body.position");
  }
  set position(value: Vec2) {
    this.send("body.set_position", value);
  }

  /** Writes {@link position} into `out`, and returns that. */
  getPosition<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.position", out);
  }

  /** How far it is turned, in radians within ±π. Setting it turns the body about its origin at once. */
  get angle(): number {
    return this.number("body.angle");
  }
  set angle(value: number) {
    this.send("body.set_angle", carry(value));
  }

  /** Its position and its angle. */
  get pose(): Pose {
    return this.read("body.transform");
  }

  /** Teleports it and turns it. */
  setPose(position: Vec2, angle: number): void {
    this.send("body.set_transform", position, carry(angle));
  }

  /** Its pose a share `blend` of the way through the last step, to draw it between steps. */
  poseAt(blend: number): Pose {
    return this.call("body.transform_at", checkBlend(blend));
  }

  /** Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop. */
  moveTo(position: Vec2, angle: number): void {
    this.send("body.move_to", position, carry(angle));
  }

  /** Its centre of mass, in the world. */
  get center(): Vec2 {
    return this.read("body.center");
  }

  /** Writes {@link center} into `out`, and returns that. */
  getCenter<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.center", out);
  }

  /** The velocity of its centre of mass. */
  get velocity(): Vec2 {
    return this.read("body.velocity");
  }
  set velocity(value: Vec2) {
    this.send("body.set_velocity", value);
  }

  /** Writes {@link velocity} into `out`, and returns that. */
  getVelocity<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.velocity", out);
  }

  /** Its spin, in radians a second. */
  get angularVelocity(): number {
    return this.number("body.angular_velocity");
  }
  set angularVelocity(value: number) {
    this.send("body.set_angular_velocity", carry(value));
  }

  /** The velocity of the point of the body that is now at `point`. */
  velocityAt(point: Vec2): Vec2;
  velocityAt<Out extends Vec2Out>(point: Vec2, out: Out): Out;
  velocityAt(point: Vec2, out: Vec2Out = [0, 0]): Vec2Out {
    return this.vector("body.velocity_at", out, point);
  }

  /** Its pose before the last step. Teleporting sets this too. */
  get previousPose(): Pose {
    return this.read("body.previous_transform");
  }

  /** Its velocity before the last step. */
  get previousVelocity(): Vec2 {
    return this.read("body.previous_velocity");
  }

  /** Writes {@link previousVelocity} into `out`, and returns that. */
  getPreviousVelocity<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.previous_velocity", out);
  }

  /** Its spin before the last step. */
  get previousAngularVelocity(): number {
    return this.number("body.previous_angular_velocity");
  }

  /** Where a point of its frame is in the world. */
  worldPoint(local: Vec2): Vec2;
  worldPoint<Out extends Vec2Out>(local: Vec2, out: Out): Out;
  worldPoint(local: Vec2, out: Vec2Out = [0, 0]): Vec2Out {
    return this.vector("body.world_point", out, local);
  }

  /** Where a point of the world is in its frame. */
  localPoint(point: Vec2): Vec2;
  localPoint<Out extends Vec2Out>(point: Vec2, out: Out): Out;
  localPoint(point: Vec2, out: Vec2Out = [0, 0]): Vec2Out {
    return this.vector("body.local_point", out, point);
  }

  /** A vector of its frame, in the world's. */
  worldVector(local: Vec2): Vec2;
  worldVector<Out extends Vec2Out>(local: Vec2, out: Out): Out;
  worldVector(local: Vec2, out: Vec2Out = [0, 0]): Vec2Out {
    return this.vector("body.world_vector", out, local);
  }

  /** A vector of the world, in its frame. */
  localVector(vector: Vec2): Vec2;
  localVector<Out extends Vec2Out>(vector: Vec2, out: Out): Out;
  localVector(vector: Vec2, out: Vec2Out = [0, 0]): Vec2Out {
    return this.vector("body.local_vector", out, vector);
  }

  /** The sum of the forces applied since the last step. */
  get force(): Vec2 {
    return this.read("body.force");
  }

  /** Writes {@link force} into `out`, and returns that. */
  getForce<Out extends Vec2Out>(out: Out): Out {
    return this.vector("body.force", out);
  }

  /** The sum of the torques applied since the last step, with those of forces off the centre. */
  get torque(): number {
    return this.number("body.torque");
  }

  /** Pushes its centre of mass during the next step. */
  applyForce(force: Vec2): void {
    this.send("body.apply_force", force);
  }

  /** Pushes it at a point of the world during the next step. */
  applyForceAt(force: Vec2, point: Vec2): void {
    this.send("body.apply_force_at", force, point);
  }

  /** Twists it during the next step. */
  applyTorque(torque: number): void {
    this.send("body.apply_torque", carry(torque));
  }

  /** Takes back the forces and torques applied since the last step. */
  clearForces(): void {
    this.send("body.clear_forces");
  }

  /** Kicks its centre of mass: its velocity changes at once. */
  applyImpulse(impulse: Vec2): void {
    this.send("body.apply_impulse", impulse);
  }

  /** Kicks it at a point of the world. */
  applyImpulseAt(impulse: Vec2, point: Vec2): void {
    this.send("body.apply_impulse_at", impulse, point);
  }

  /** Changes its spin at once. */
  applyAngularImpulse(impulse: number): void {
    this.send("body.apply_angular_impulse", carry(impulse));
  }

  /** Lets it fall through the one-way platforms that it is on. */
  dropThrough(): void {
    this.send("body.drop_through");
  }
}
