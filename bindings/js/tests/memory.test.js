// What is allocated, what is kept and what is freed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { World } from "stun2d";
import { circle, inSpace, near, refuses } from "./helpers.js";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

async function collect() {
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    gc();
  }
}

test("numeric getters and setters allocate nothing once they are compiled", () => {
  const body = inSpace().addBody({ position: [0.1, 0.2], angle: 0.3 });
  const out = new Float64Array(2);
  const ROUNDS = 1000;
  const frame = () => {
    for (let round = 0; round < ROUNDS; round++) {
      out[0] = body.x + body.y + body.angle;
      body.angularVelocity = out[0];
      body.velocity = body.getPosition(out);
    }
  };
  const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  // The compiler works in the background, for an unknown number of frames, and a collection spoils a measurement. So
  // this waits for a streak of clean frames. The smallest object has 12 bytes, and measuring takes about 1,500.
  let [streak, bytes] = [0, 0];
  for (let attempt = 0; attempt < 1000 && streak < 10; attempt++) {
    const before = youngBytes();
    frame();
    bytes = youngBytes() - before;
    streak = bytes >= 0 && bytes < 8 * ROUNDS ? streak + 1 : 0;
  }
  assert.equal(streak, 10, `${ROUNDS} rounds took ${bytes} bytes`);
});

test("arrays that a game holds outlast the growth of wasm memory", () => {
  const world = inSpace();
  const ball = world.addBody({ position: [3, 0], shapes: [circle(1)] });
  const [poses, hits, snapshot] = [world.getPoses([ball]), world.castRays([0, 0, 9, 0]), world.save()];
  const { points } = world.drawing();
  refuses(() => World.load(new Uint8Array(64 << 20)), /snapshot/, "snapshot");
  near([...poses, ...hits.distances, points[0], ball.x, World.load(snapshot).body(ball).x], [3, 0, 0, 2, 3, 3, 3]);
});

test("the handles of removed bodies are let go, but one that is held comes back with a rollback", async () => {
  const world = inSpace();
  const held = world.addBody();
  const sprites = new WeakMap([[world.addBody({ tag: 1 }), "sprite"]]);
  const saved = world.clone();
  held.remove();
  const handles = Array.from({ length: 5000 }, () => {
    const body = world.addBody();
    body.remove();
    return new WeakRef(body);
  });
  await collect();
  const kept = handles.filter((handle) => handle.deref()).length;
  assert.ok(kept < 1100, `${kept} handles are kept`);
  assert.equal(sprites.get(world.bodies()[0]), "sprite");
  world.copyFrom(saved);
  assert.equal(world.bodies()[0], held);
});

test("the garbage collector frees a forgotten world", async () => {
  const source = inSpace();
  for (let x = 0; x < 1000; x++) source.addBody({ position: [x, 0] });
  const cloneAndForget = async () => {
    for (let copy = 0; copy < 50; copy++) source.clone().bodies();
    await collect();
    return process.memoryUsage().external;
  };
  // A heap that has room from an earlier test would hide a leak, so this makes more clones than that has room for.
  const before = await cloneAndForget();
  let after = before;
  for (let round = 0; round < 10; round++) after = await cloneAndForget();
  assert.ok(after - before < 1 << 20, `the memory grew by ${after - before} bytes`);
});
