// Reads and writes many bodies, and casts many rays, in one call.

import type { Body } from "../body.js";
import { Stun2dError, wrong } from "../error.js";
import { filterKeys, type QueryFilter } from "../filter.js";
import { Hits } from "../hits.js";
import { checkBlend, toFloats, toRows } from "../values.js";
import { WorldCutting } from "./cutting.js";

/** The numbers of the facade's `Writing`. */
const WRITING = { pose: 0, velocity: 1, force: 2, impulse: 3 };

/** The numbers for each body, and for each ray. */
const ROW = 3;
const RAY = 4;

/** The part of `out` that so many bodies fill. */
function rowsFor(bodies: number, out: unknown): Float32Array {
  if (out === undefined) return new Float32Array(ROW * bodies);
  if (!(out instanceof Float32Array) || out.length < ROW * bodies) {
    throw wrong("out", out, `a Float32Array of at least ${ROW * bodies} numbers`);
  }
  return out.length === ROW * bodies ? out : out.subarray(0, ROW * bodies);
}

/**
 * The part of a {@link World} that works on arrays. Each body has a row of three numbers: x, y, and the same about the
 * axis. The arrays are the game's own, and never views of the engine's memory.
 */
export abstract class WorldArrays extends WorldCutting {
  /** The x, y and angle of each body, now or a share `blend` of the way through the last step. It fills `out`. */
  getPoses(bodies: readonly Body[], out?: Float32Array, blend?: number): Float32Array {
    const ids = this.link.idsOf(bodies);
    const rows = rowsFor(ids.length, out);
    this.link.host.readPoses(ids, rows, blend === undefined ? blend : checkBlend(blend));
    return rows;
  }

  /** The velocity and the spin of each body. It fills `out`. */
  getVelocities(bodies: readonly Body[], out?: Float32Array): Float32Array {
    const ids = this.link.idsOf(bodies);
    const rows = rowsFor(ids.length, out);
    this.link.host.readVelocities(ids, rows);
    return rows;
  }

  /** Teleports each body to an x, a y and an angle. */
  setPoses(bodies: readonly Body[], poses: ArrayLike<number>): void {
    this.#write(WRITING.pose, bodies, "poses", poses);
  }

  /** Sets the velocity and the spin of each body. */
  setVelocities(bodies: readonly Body[], velocities: ArrayLike<number>): void {
    this.#write(WRITING.velocity, bodies, "velocities", velocities);
  }

  /** Applies a force and a torque to each body during the next step. */
  applyForces(bodies: readonly Body[], forces: ArrayLike<number>): void {
    this.#write(WRITING.force, bodies, "forces", forces);
  }

  /** Applies an impulse and an angular impulse to each body. */
  applyImpulses(bodies: readonly Body[], impulses: ArrayLike<number>): void {
    this.#write(WRITING.impulse, bodies, "impulses", impulses);
  }

  /** Takes back the forces and torques that have been applied to any body since the last step. */
  clearForces(): void {
    this.send("world.clear_forces");
  }

  /** The first hit of each ray. A ray is four numbers: the x and y of its start, and then of its end. */
  castRays(rays: ArrayLike<number>, filter?: QueryFilter): Hits {
    const floats = toRows("rays", rays, RAY, "ray");
    const keys = this.link.toJson(filterKeys(filter), "filter");
    return new Hits(this.link, this.link.host.castRays(floats, keys));
  }

  #write(writing: number, bodies: readonly Body[], name: string, rows: unknown): void {
    const ids = this.link.idsOf(bodies);
    const floats = toFloats(name, rows);
    if (floats.length !== ROW * ids.length) {
      const count = `${name} has ${floats.length} numbers for ${ids.length} bodies`;
      throw new Stun2dError("invalid", `${count}; give ${ROW} for each body`);
    }
    this.link.host.write(writing, ids, floats);
  }
}
