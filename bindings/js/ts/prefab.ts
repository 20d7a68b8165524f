// Things to spawn many times.

import { Body } from "./body.js";
import { Callee } from "./callee.js";
import { wrong } from "./error.js";
import type { Field, Water } from "./fluids.js";
import { Template } from "./generated/core.js";
import type { Placement } from "./generated/definitions.js";
import type { Marker, Scene } from "./generated/scene.js";
import type { Handles, Thing } from "./handle.js";
import type { Joint } from "./joint.js";
import { fromJson, sceneText, toJson } from "./json.js";
import { handleFromJson, idFromJson, type JsonId } from "./json-ids.js";
import type { Link } from "./link.js";
import type { Cord, Instance, Track } from "./parts.js";
import type { SoftBody } from "./soft-body.js";
import { checkVector, type Vec2 } from "./values.js";
import type { World } from "./world/world.js";

/** The copy of each member of a prefab, under its name in the scene, or else under the `id` of what was copied. */
export type Copies<Copy> = ReadonlyMap<string | bigint, Copy>;

/** A new instance of a prefab. */
export interface Spawned {
  instance: Instance;
  bodies: Copies<Body>;
  joints: Copies<Joint>;
  tracks: Copies<Track>;
  cords: Copies<Cord>;
  softBodies: Copies<SoftBody>;
  waters: Copies<Water>;
  fields: Copies<Field>;
  /** The markers of the prefab's scene, where they are in the world. */
  markers: Marker[];
}

/** Bodies, with what joins them, to be spawned into any world. The garbage collector frees it. */
export class Prefab {
  /** @internal */
  readonly template: Template;

  private constructor(template: unknown) {
    if (!(template instanceof Template)) throw wrong("`new Prefab`", template, "a scene to `Prefab.fromScene` instead");
    this.template = template;
  }

  /** Builds a scene, which is an object or the text of a scene file. */
  static fromScene(scene: Scene | string): Prefab {
    return new Prefab(Template.fromScene(sceneText(scene)));
  }

  /** Copies all that is in a world. */
  static fromWorld(world: World): Prefab {
    return new Prefab(Template.fromWorld(Callee.linkOfWorld("world", world).host));
  }

  /** Copies some bodies of one world, and what joins them. A placement puts `origin` at its position. */
  static fromBodies(bodies: readonly Body[], origin: Vec2 = [0, 0]): Prefab {
    const first: unknown = bodies?.[0];
    if (!(first instanceof Body)) throw wrong("bodies", bodies, "an array of one or more bodies");
    const [x, y] = checkVector("origin", origin);
    return new Prefab(Template.fromBodies(first.link.host, first.link.idsOf(bodies), x, y));
  }

  /** What its scene has that a prefab cannot hold. */
  get warnings(): string[] {
    return this.template.warnings();
  }
}

type Pairs = [original: string | JsonId, copy: JsonId][];
type SpawnedJson = { instance: JsonId; markers: Marker[] } & Record<
  Exclude<keyof Spawned, "instance" | "markers" | "softBodies"> | "soft_bodies",
  Pairs
>;

/** @internal */
export function spawn(link: Link, prefab: Prefab, placement: Placement): Spawned {
  if (!(prefab instanceof Prefab)) throw wrong("prefab", prefab, "a Prefab");
  const text = toJson(placement, "placement");
  const json = fromJson<SpawnedJson>(link.host.spawn(prefab.template, text));
  const copies = <T extends Thing>(thing: T, pairs: Pairs): Copies<Handles[T]> =>
    new Map(
      pairs.map(([original, copy]) => [
        typeof original === "string" ? original : idFromJson(original),
        handleFromJson(link, thing, copy),
      ]),
    );
  return {
    instance: handleFromJson(link, "instance", json.instance),
    bodies: copies("body", json.bodies),
    joints: copies("joint", json.joints),
    tracks: copies("track", json.tracks),
    cords: copies("cord", json.cords),
    softBodies: copies("soft_body", json.soft_bodies),
    waters: copies("water", json.waters),
    fields: copies("field", json.fields),
    markers: json.markers,
  };
}
