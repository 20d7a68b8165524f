// The base of the objects that stand for what is in a world.

import type { Body } from "./body.js";
import { Callee } from "./callee.js";
import type { Character } from "./character.js";
import type { Field, Water } from "./fluids.js";
import { Outcome } from "./generated/core.js";
import type { Joint } from "./joint.js";
import type { Link } from "./link.js";
import type { Liquid } from "./liquid.js";
import type { Cord, Instance, Track } from "./parts.js";
import type { Shape } from "./shape.js";
import type { SoftBody } from "./soft-body.js";

/** The handle of each kind of thing. */
export interface Handles {
  body: Body;
  shape: Shape;
  joint: Joint;
  character: Character;
  water: Water;
  field: Field;
  cord: Cord;
  track: Track;
  instance: Instance;
  liquid: Liquid;
  soft_body: SoftBody;
}

/** A kind of thing that a world holds. */
export type Thing = keyof Handles;

/**
 * Stands for one thing in one world. The world gives the same object each time, so handles can be compared with `===`
 * and used as the keys of a map. They need no freeing. Once the thing is removed, calls throw an error of the kind
 * `stale`, until a rollback brings it back.
 */
export abstract class Handle extends Callee {
  /** Its id, which is the same in clones, in snapshots and in the other languages. */
  readonly id: bigint;

  /** @internal A call that is refused once the thing is gone. It takes the id as its target or as its argument. */
  protected abstract get probe(): string;

  /** @internal */
  constructor(link: Link, id: bigint) {
    super(link, id);
    this.id = id;
  }

  /** Whether the thing is in its world, and that world has not been freed. */
  get exists(): boolean {
    return !this.link.isFreed && this.link.send(this.probe, this.id, this) !== Outcome.Refused;
  }
}
