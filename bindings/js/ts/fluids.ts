// Regions of water, and force fields.

import type { FieldDefinition, WaterDefinition } from "./generated/definitions.js";
import { Handle } from "./handle.js";

/** A region of water. {@link World.addWater} makes one. */
export class Water extends Handle {
  /** @internal */
  protected get probe(): string {
    return "world.water";
  }

  /** A description of it as it is now. */
  definition(): WaterDefinition {
    return this.call("world.water", this);
  }

  /** Replaces its definition, and wakes the bodies for which that changes anything. */
  redefine(water: WaterDefinition): void {
    this.call("world.set_water", this, water);
  }

  /** Removes it, and wakes the bodies in it. */
  remove(): void {
    this.send("world.remove_water", this);
  }
}

/** A region that accelerates bodies. {@link World.addField} makes one. */
export class Field extends Handle {
  /** @internal */
  protected get probe(): string {
    return "world.field";
  }

  /** A description of it as it is now. */
  definition(): FieldDefinition {
    return this.call("world.field", this);
  }

  /** Replaces its definition, and wakes the bodies for which that changes anything. */
  redefine(field: FieldDefinition): void {
    this.call("world.set_field", this, field);
  }

  /** Removes it, and wakes the bodies in it. */
  remove(): void {
    this.send("world.remove_field", this);
  }
}
