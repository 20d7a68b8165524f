// Passes the contacts of a step to the game's hook.

import type { Link } from "./link.js";
import { memory } from "./module.js";
import { SUBJECT, Words } from "./records.js";
import type { Collider } from "./results.js";
import { checkBool, checkNumber, type Vec2 } from "./values.js";

/** A contact that is about to be solved. A hook may change the last four fields, for this one step. */
export interface Contact {
  readonly a: Collider;
  readonly b: Collider;
  readonly point: Vec2;
  /** The unit normal, from `a` to `b`. */
  readonly normal: Vec2;
  /** The velocity of `b` minus that of `a`, at the point. */
  readonly relativeVelocity: Vec2;
  /** The gap, which is negative for a penetration. */
  readonly separation: number;
  /** The pair's coefficient of friction. */
  friction: number;
  /** The pair's restitution. */
  restitution: number;
  /** The sum of the two shapes' belt speeds. */
  surfaceSpeed: number;
  /** Set it to let the shapes pass through each other. */
  vetoed: boolean;
}

/**
 * Is called for each touching contact of a shape that has `hooks`. It may compare handles, but cannot use its world.
 * If it throws, the step ends without it, and then throws the same.
 */
export type Hook = (contact: Contact) => void;

/** The places in the facade's `Contact`, which begins with two `Subject`s. */
const CONTACT = {
  point: 16,
  normal: 18,
  relativeVelocity: 20,
  separation: 22,
  friction: 24,
  restitution: 25,
  surfaceSpeed: 26,
  vetoed: 27,
  size: 28,
};

/** @internal What the wasm side calls. An exception must not pass through that, so it waits here. */
export class Relay {
  failure: { thrown: unknown } | null = null;
  readonly #link: Link;
  readonly #hook: Hook;

  constructor(link: Link, hook: Hook) {
    this.#link = link;
    this.#hook = hook;
  }

  edit(address: number): void {
    if (this.failure) return;
    try {
      const contact = this.#read(address);
      this.#hook(contact);
      const edits = [
        checkNumber("contact.friction", contact.friction),
        checkNumber("contact.restitution", contact.restitution),
        checkNumber("contact.surfaceSpeed", contact.surfaceSpeed),
        // The engine takes any bits but zero as a veto.
        Number(checkBool("contact.vetoed", contact.vetoed)),
      ];
      new Float32Array(memory.buffer, address, CONTACT.size).set(edits, CONTACT.friction);
    } catch (thrown) {
      this.failure = { thrown };
    }
  }

  #read(address: number): Contact {
    const data = new Words(new Uint32Array(memory.buffer, address, CONTACT.size).slice());
    return Object.seal({
      a: data.collider(this.#link, 0),
      b: data.collider(this.#link, SUBJECT.size),
      point: data.vector(CONTACT.point),
      normal: data.vector(CONTACT.normal),
      relativeVelocity: data.vector(CONTACT.relativeVelocity),
      separation: data.float(CONTACT.separation),
      friction: data.float(CONTACT.friction),
      restitution: data.float(CONTACT.restitution),
      surfaceSpeed: data.float(CONTACT.surfaceSpeed),
      vetoed: data.integer(CONTACT.vetoed) !== 0,
    });
  }
}
