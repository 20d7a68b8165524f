// A body that walks and jumps.

import type { Body } from "./body.js";
import { carry } from "./carrier.js";
import type { CharacterSettings } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import type { Surface } from "./results.js";

/** A kinematic body that falls, slides along walls, climbs steps and rides platforms. See {@link Body.character}. */
export class Character extends Handle {
  /** @internal */
  protected get probe(): string {
    return "character.body";
  }

  /** Its body, which has the same id. */
  get body(): Body {
    return this.one("body", "character.body");
  }

  /** Makes it a plain body again, with the velocity that it has. */
  release(): void {
    this.call("body.set_character", null);
  }

  /** How it gets about. */
  get settings(): Readonly<CharacterSettings> {
    return this.read("character.settings");
  }
  set settings(value: Readonly<CharacterSettings>) {
    this.call("character.set_settings", value);
  }

  /** Sets its speed along the ground, and across in the air, until that is set again. */
  walk(speed: number): void {
    this.send("character.walk", carry(speed));
  }

  /** The speed at which it has been told to walk. */
  get walkSpeed(): number {
    return this.number("character.walk_speed");
  }

  /** Gives it this upward speed in the next step, on the ground or not. */
  jump(speed: number): void {
    this.send("character.jump", carry(speed));
  }

  /** Lets it fall through the one-way platforms that it is on. */
  dropThrough(): void {
    this.send("character.drop_through");
  }

  /** Its body's mass. */
  get mass(): number {
    return this.number("character.mass");
  }

  /** Whether it stands on something. */
  get isGrounded(): boolean {
    return this.bool("character.is_grounded");
  }

  /** What it stands on. */
  get ground(): Surface | null {
    return this.result("character.ground");
  }

  /** The wall or steep slope that it ran into or slid along. */
  get wall(): Surface | null {
    return this.result("character.wall");
  }

  /** What it ran into overhead. */
  get ceiling(): Surface | null {
    return this.result("character.ceiling");
  }

  /** Whether it is squeezed by more than its `crush_force`, or has no way out of something. */
  get isCrushed(): boolean {
    return this.bool("character.is_crushed");
  }
}
