// What the tests share: small worlds, and comparisons.

import assert from "node:assert/strict";
import { Stun2dError, World } from "stun2d";

/** The checkout, for the manual and the package's source. The tests themselves run from a copy. */
export const CHECKOUT = process.env.STUN2D_CHECKOUT ?? new URL("../../..", import.meta.url).pathname;

export const box = (width, height, keys) => ({ type: "box", size: [width, height], ...keys });
export const circle = (radius, keys) => ({ type: "circle", radius, ...keys });

/** A world with a gravity of 10, and a floor whose top is at y = 0. */
export function withFloor(keys) {
  const world = new World({ gravity: [0, -10] });
  const floor = world.addBody({ type: "static", position: [0, -0.5], shapes: [box(100, 1, keys)] });
  return { world, floor };
}

export const inSpace = () => new World({ gravity: [0, 0] });

/** Takes steps, and gives all their events. */
export function run(world, steps, hook) {
  const events = [];
  for (let step = 0; step < steps; step++) {
    world.step(undefined, hook);
    events.push(...world.events());
  }
  return events;
}

/** Compares numbers, or lists of them. */
export function near(actual, expected, tolerance = 1e-4) {
  const [found, wanted] = [actual, expected].map((it) => (typeof it === "number" ? [it] : Array.from(it).flat(2)));
  const isNear = found.length === wanted.length && found.every((it, i) => Math.abs(it - wanted[i]) <= tolerance);
  assert.ok(isNear, `expected ${wanted} ± ${tolerance}, and found ${found}`);
}

/** `deepEqual` cannot tell the handles of two worlds apart. */
export function same(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [index, handle] of expected.entries()) assert.equal(actual[index], handle);
}

export function refuses(call, message, kind = "invalid") {
  assert.throws(call, (error) => {
    assert.ok(error instanceof Stun2dError, error);
    assert.match(error.message, message);
    assert.equal(error.kind, kind);
    return true;
  });
}
