// Adds things to a world, finds them and lists them.

import type { Body } from "../body.js";
import type { Character } from "../character.js";
import { wrong } from "../error.js";
import type { Field, Water } from "../fluids.js";
import type {
  BodyDefinition,
  CordDefinition,
  FieldDefinition,
  JointDefinition,
  LiquidDefinition,
  Placement,
  SoftBodyDefinition,
  TrackDefinition,
  WaterDefinition,
} from "../generated/definitions.js";
import type { Marker } from "../generated/scene.js";
import { Handle, type Handles, type Thing } from "../handle.js";
import type { Joint } from "../joint.js";
import { handleFromJson, type JsonId } from "../json-ids.js";
import type { Liquid } from "../liquid.js";
import type { Cord, Instance, Track } from "../parts.js";
import { type Prefab, type Spawned, spawn } from "../prefab.js";
import type { Shape } from "../shape.js";
import type { SoftBody } from "../soft-body.js";
import { checkBits } from "../values.js";
import { WorldSettings } from "./settings.js";

/** The call that finds each kind of thing by its name in a scene. Names of shapes may repeat, so they have none. */
const BY_NAME: Record<Thing, string | null> = {
  body: "world.body_id",
  shape: null,
  joint: "world.joint_id",
  character: "world.body_id",
  water: "world.water_id",
  field: "world.field_id",
  cord: "world.cord_id",
  track: "world.track_id",
  instance: "world.instance_id",
  liquid: "world.liquid_id",
  soft_body: "world.soft_body_id",
};

/** The part of a {@link World} that adds, finds and lists things. A handle's own `remove` removes it. */
export abstract class WorldContents extends WorldSettings {
  /** Adds a body with its shapes. It is dynamic unless its `type` says otherwise. */
  addBody(body: BodyDefinition = {}): Body {
    return this.one("body", "world.add_body", body);
  }

  /** Adds a joint, and wakes its bodies. */
  addJoint(joint: JointDefinition): Joint {
    return this.one("joint", "world.add_joint", joint);
  }

  /** Adds a region of water. Where regions overlap, the region that was added last applies. */
  addWater(water: WaterDefinition): Water {
    return this.one("water", "world.add_water", water);
  }

  /** Adds a kind of liquid that flows, with no particles yet: `pour` it, or give it `emitters`. */
  addLiquid(liquid: LiquidDefinition = {}): Liquid {
    return this.one("liquid", "world.add_liquid", liquid);
  }

  /** Adds a jelly in the form of `shape` or, with a `pressure`, a skin full of gas. */
  addSoftBody(softBody: SoftBodyDefinition): SoftBody {
    return this.one("soft_body", "world.add_soft_body", softBody);
  }

  /** Adds a force field. Where fields overlap, they add up. */
  addField(field: FieldDefinition): Field {
    return this.one("field", "world.add_field", field);
  }

  /** Adds a rope of hinged links. */
  addCord(cord: CordDefinition): Cord {
    return this.one("cord", "world.add_cord", cord);
  }

  /** Wraps a loop of links around wheels. */
  addTrack(track: TrackDefinition): Track {
    return this.one("track", "world.add_track", track);
  }

  /** Adds a copy of all that is in a prefab, as a new instance. */
  spawn(prefab: Prefab, placement: Placement = {}): Spawned {
    return spawn(this.link, prefab, placement);
  }

  /** The thing that has a name in the world's scene, or an id, or the id of a handle from a clone of this world. */
  find<T extends Thing>(thing: T, key: string | bigint | Handles[T]): Handles[T] | null {
    if (!Object.hasOwn(BY_NAME, thing)) throw wrong("thing", thing, `one of ${Object.keys(BY_NAME).join(", ")}`);
    const id = this.#idOf(thing, key);
    const handle = id === null ? null : this.link.handle(thing, id);
    return handle?.exists ? handle : null;
  }

  /** Like {@link find} for a body, but throws if there is none. */
  body(key: string | bigint | Body): Body {
    return this.#get("body", key);
  }

  /** Like {@link find} for a shape, but throws if there is none. */
  shape(key: bigint | Shape): Shape {
    return this.#get("shape", key);
  }

  /** Like {@link find} for a joint, but throws if there is none. */
  joint(key: string | bigint | Joint): Joint {
    return this.#get("joint", key);
  }

  /** Like {@link find} for a region of water, but throws if there is none. */
  water(key: string | bigint | Water): Water {
    return this.#get("water", key);
  }

  /** Like {@link find} for a liquid, but throws if there is none. */
  liquid(key: string | bigint | Liquid): Liquid {
    return this.#get("liquid", key);
  }

  /** Like {@link find} for a soft body, but throws if there is none. */
  softBody(key: string | bigint | SoftBody): SoftBody {
    return this.#get("soft_body", key);
  }

  /** Like {@link find} for a field, but throws if there is none. */
  field(key: string | bigint | Field): Field {
    return this.#get("field", key);
  }

  /** Like {@link find} for a cord, but throws if there is none. */
  cord(key: string | bigint | Cord): Cord {
    return this.#get("cord", key);
  }

  /** Like {@link find} for a track, but throws if there is none. */
  track(key: string | bigint | Track): Track {
    return this.#get("track", key);
  }

  /** Like {@link find} for an instance, but throws if there is none. */
  instance(key: string | bigint | Instance): Instance {
    return this.#get("instance", key);
  }

  /** Every body. Each list is in an order that is the same on every machine. */
  bodies(): Body[] {
    return this.many("body", "world.bodies");
  }

  /** The bodies that are awake. */
  awakeBodies(): Body[] {
    return this.many("body", "world.awake_bodies");
  }

  /** The bodies that the last step moved, so that a game need update only their sprites. */
  movedBodies(): Body[] {
    return this.many("body", "world.moved_bodies");
  }

  /** Every character. */
  characters(): Character[] {
    return this.many("character", "world.characters");
  }

  /** Every shape. */
  shapes(): Shape[] {
    return this.many("shape", "world.shapes");
  }

  /** Every joint. */
  joints(): Joint[] {
    return this.many("joint", "world.joints");
  }

  /** Every region of water. */
  waters(): Water[] {
    return this.many("water", "world.waters");
  }

  /** Every liquid. */
  liquids(): Liquid[] {
    return this.many("liquid", "world.liquids");
  }

  /** Every soft body. */
  softBodies(): SoftBody[] {
    return this.many("soft_body", "world.soft_bodies");
  }

  /** Every force field. */
  fields(): Field[] {
    return this.many("field", "world.fields");
  }

  /** Every cord. */
  cords(): Cord[] {
    return this.many("cord", "world.cords");
  }

  /** Every track. */
  tracks(): Track[] {
    return this.many("track", "world.tracks");
  }

  /** Every instance of a prefab. */
  instances(): Instance[] {
    return this.many("instance", "world.instances");
  }

  /** The markers of the world's scene, and then those of that scene's instances. */
  markers(): Marker[] {
    return this.call("world.markers");
  }

  /** Makes two bodies pass through each other, whatever their filters, or with `false` meet again. */
  ignorePair(a: Body, b: Body, ignore = true): void {
    this.call("world.ignore_pair", a, b, ignore);
  }

  /** Whether two bodies ignore each other. */
  isPairIgnored(a: Body, b: Body): boolean {
    return this.call("world.is_pair_ignored", a, b);
  }

  /** Every pair of bodies that ignore each other. */
  ignoredPairs(): [Body, Body][] {
    const pairs = this.call<[JsonId, JsonId][]>("world.ignored_pairs");
    return pairs.map(([a, b]) => [handleFromJson(this.link, "body", a), handleFromJson(this.link, "body", b)]);
  }

  #idOf(thing: Thing, key: unknown): bigint | null {
    const byName = BY_NAME[thing];
    if (typeof key === "string" && byName) return this.call(byName, key);
    if (typeof key === "bigint") return BigInt(checkBits("id", key));
    if (key instanceof Handle) return key.link.idOf(thing, "key", key);
    throw wrong("key", key, `${byName ? "a name, " : ""}an id as a bigint, or a handle`);
  }

  #get<T extends Thing>(thing: T, key: string | bigint | Handles[T]): Handles[T] {
    const handle = this.find(thing, key);
    if (handle === null) throw wrong("key", key, `that of one ${thing} that is in this world`);
    return handle;
  }
}
