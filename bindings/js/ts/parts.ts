// What is made of several bodies: cords, tracks and instances of prefabs.

import type { Body } from "./body.js";
import type { Field, Water } from "./fluids.js";
import type { CordDefinition, TrackDefinition } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import type { Joint } from "./joint.js";
import { handleFromJson, type JsonId, withHandles } from "./json-ids.js";
import { checkBlend, type Vec2 } from "./values.js";

/** A rope of hinged links, which hangs, collides and can be cut. {@link World.addCord} makes one. */
export class Cord extends Handle {
  /** @internal */
  protected get probe(): string {
    return "cord.id";
  }

  /** What it was made from. Its ends may have moved since, and their bodies may have gone. */
  definition(): CordDefinition {
    return withHandles(this.link, this.call("cord.definition"));
  }

  /** Removes it with the links and joints that it still has. */
  remove(): void {
    this.send("world.remove_cord", this);
  }

  /** The distance from one hinge to the next. */
  get linkLength(): number {
    return this.number("cord.link_length");
  }

  /** The greatest force in any of its hinges at the end of the last step. */
  get tension(): number {
    return this.number("cord.tension");
  }

  /** Whether it still has every link and every hinge. */
  get isWhole(): boolean {
    return this.bool("cord.is_whole");
  }

  /** The links that it still has, from `a` to `b`. */
  links(): Body[] {
    return this.many("body", "cord.links");
  }

  /** The hinges that it still has, from `a` to `b`, with those that tie its ends. */
  hinges(): Joint[] {
    return this.many("joint", "cord.hinges");
  }

  /** Its hinges, and then the joints that keep its ends from colliding with what they are tied to. */
  joints(): Joint[] {
    return this.many("joint", "cord.joints");
  }

  /** The hinges that still tie its two ends. Remove one to untie that end. */
  ties(): [Joint | null, Joint | null] {
    const [a, b] = this.call<[JsonId | null, JsonId | null]>("cord.ties");
    return [a && handleFromJson(this.link, "joint", a), b && handleFromJson(this.link, "joint", b)];
  }

  /** The line to draw for each connected part of it, now or a share `blend` of the way through the last step. */
  strands(blend?: number): Vec2[][] {
    return blend === undefined ? this.call("cord.strands") : this.call("cord.strands_at", checkBlend(blend));
  }
}

/** A loop of hinged links around wheels. {@link World.addTrack} makes one. */
export class Track extends Handle {
  /** @internal */
  protected get probe(): string {
    return "track.id";
  }

  /** What it was made from. The wheels may have been removed since. */
  definition(): TrackDefinition {
    return withHandles(this.link, this.call("track.definition"));
  }

  /** Removes it with its links and hinges, and leaves its wheels. */
  remove(): void {
    this.send("world.remove_track", this);
  }

  /** The distance from one hinge to the next. */
  get linkLength(): number {
    return this.number("track.link_length");
  }

  /** Whether it still has every link and every hinge. */
  get isClosed(): boolean {
    return this.bool("track.is_closed");
  }

  /** The links that it still has, clockwise. */
  links(): Body[] {
    return this.many("body", "track.links");
  }

  /** The hinges that it still has, clockwise. */
  hinges(): Joint[] {
    return this.many("joint", "track.hinges");
  }
}

/** A copy of a prefab in a world. It ends when the last of its bodies, water and fields is removed. */
export class Instance extends Handle {
  /** @internal */
  protected get probe(): string {
    return "instance.id";
  }

  /** Removes it with all that it still has, the pieces of its bodies too. */
  remove(): void {
    this.send("world.remove_instance", this);
  }

  /** The bodies that it still has, with links, and the pieces of what has been cut. */
  bodies(): Body[] {
    return this.many("body", "instance.bodies");
  }

  /** The joints that it still has, with the hinges of its tracks and cords. */
  joints(): Joint[] {
    return this.many("joint", "instance.joints");
  }

  /** The tracks that it still has. */
  tracks(): Track[] {
    return this.many("track", "instance.tracks");
  }

  /** The cords that it still has, whole or parted. */
  cords(): Cord[] {
    return this.many("cord", "instance.cords");
  }

  /** The regions of water that it still has. */
  waters(): Water[] {
    return this.many("water", "instance.waters");
  }

  /** The fields that it still has. */
  fields(): Field[] {
    return this.many("field", "instance.fields");
  }
}
