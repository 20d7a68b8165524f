// Jellies and pressurised skins.

import type { Body } from "./body.js";
import { carry } from "./carrier.js";
import type { SoftBodyDefinition } from "./generated/definitions.js";
import { Handle } from "./handle.js";
import type { Joint } from "./joint.js";
import type { Outline } from "./outline.js";
import { checkBlend, type Vec2 } from "./values.js";

/** Triangles that follow a soft body. Only `positions` changes, until the body is cut. */
export interface SoftMesh {
  /** The x and y of each vertex, in the world. */
  positions: Float32Array;
  /** The same at rest, in the frame of the body's `shape`. Make texture coordinates from these. */
  restPositions: Float32Array;
  /** Three vertices for each triangle, counter-clockwise. */
  indices: Uint32Array;
}

/** A jelly or a skin. {@link World.addSoftBody} makes one. Its cells are bodies, to push or join like any others. */
export class SoftBody extends Handle {
  /** @internal */
  protected get probe(): string {
    return "soft_body.id";
  }

  /** What it was made from, with the pressure that was last set. */
  definition(): SoftBodyDefinition {
    return this.call("soft_body.definition");
  }

  /** Removes it with all its cells. */
  remove(): void {
    this.send("world.remove_soft_body", this);
  }

  /** The cells of a jelly or the links of a skin that it still has, with the pieces of those that were cut. */
  cells(): Body[] {
    return this.many("body", "soft_body.cells");
  }

  /** The joints that still hold its cells together. */
  bonds(): Joint[] {
    return this.many("joint", "soft_body.bonds");
  }

  /** The cell that is nearest to a point of the world: the body for a joint or a push there. */
  cellAt(point: Vec2): Body | null {
    return this.oneOrNull("body", "soft_body.cell_at", point);
  }

  /** The mass of all its cells. */
  get mass(): number {
    return this.number("soft_body.mass");
  }

  /** Its centre of mass. */
  get center(): Vec2 {
    return this.read("soft_body.center");
  }

  /** The velocity of its centre of mass. */
  get velocity(): Vec2 {
    return this.read("soft_body.velocity");
  }

  /** Whether any of its cells is awake. */
  get awake(): boolean {
    return this.bool("soft_body.is_awake");
  }

  /** The pressure of its gas now. It is 0 in a jelly, and in a skin that has been cut. */
  get pressure(): number {
    return this.number("soft_body.pressure");
  }

  /** Pumps a skin up or lets it down, so that it has this pressure at the area of its outline. */
  setPressure(pressure: number): void {
    this.send("world.set_pressure", this, carry(pressure));
  }

  /** Triangles to draw a texture with, now or a share `blend` of the way through the last step. */
  mesh(blend = 1): SoftMesh {
    type Arrays = [Float32Array, Float32Array, Uint32Array];
    const [positions, restPositions, indices] = this.call<Arrays>("soft_body.mesh", checkBlend(blend));
    return { positions, restPositions, indices };
  }

  /** The regions of the world that it covers, now or a share `blend` of the way through the last step. */
  outlines(blend = 1): Outline[] {
    return this.call("soft_body.outlines", checkBlend(blend));
  }
}
