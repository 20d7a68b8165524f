// Liquids, soft bodies and the elastic joint, against mechanics and geometry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outline, Prefab, World } from "stun2d";
import { box, circle, near, refuses, run, same } from "./helpers.js";

const falling = () => new World({ gravity: [0, -10] });

test("poured liquid is measured, drawn, drained and rolled back", () => {
  const world = falling();
  const liquid = world.addLiquid({ tag: 3 });
  const half = box(2, 2, { offset: [1, 0] });
  assert.deepEqual([liquid.points(), liquid.castRay([0, 2], [0, 0])], [new Float32Array(), null]);
  const poured = liquid.pour(box(1, 1), [2, 0]);
  const hit = liquid.castRay([0, 2], [0, 0]);
  const points = liquid.points();
  near([poured, liquid.outlines().map(Outline.area)], [1, 1], 0.15);
  near([liquid.areaIn(half), hit.point[1], hit.velocity], [0.5, 0.5, 2, 0], 0.06);
  near((points.length / 2) * liquid.spacing ** 2, poured);
  const [{ kind, role, tag }] = world.drawing();
  assert.deepEqual([kind, role, tag, liquid.awake], ["polygon", "liquid", 3n, true]);

  const saved = world.clone();
  near(liquid.drain(half) + liquid.area, poured);
  liquid.remove();
  refuses(() => liquid.points(), /liquid/, "stale");
  world.copyFrom(saved);
  assert.deepEqual(liquid.points(), points);
});

test("a drop flies on a parabola, and joins water", () => {
  const world = falling();
  const pool = world.addWater({ min: [-9, -9], max: [9, 0], tag: 4 });
  const liquid = world.addLiquid({ tag: 7 });
  refuses(() => liquid.addParticles([0, 1, 2]), /points has 3 numbers/);
  refuses(() => liquid.addParticles([0, 1, 2, 3], [0, 0]), /velocities/);
  liquid.addParticles(Float32Array.of(0, 1), [3, 0]);
  run(world, 12);
  near([...liquid.points(), ...liquid.velocities(), liquid.points(0)[0]], [0.6, 0.8, 3, -2, 0.55], 0.01);
  const [event] = run(world, 20);
  same([event.type, event.liquid, event.water], ["liquid_joined", liquid, pool]);
  same([event.liquidTag, event.waterTag], [7n, 4n]);
  near(event.area, 0.01);
  near(event.point[0], 3 * Math.sqrt(0.2), 0.1);
});

test("an emitter pours its width times its speed", () => {
  const world = falling();
  const liquid = world.addLiquid();
  liquid.redefine({ ...liquid.definition(), emitters: [{ position: [0, 0], velocity: [0, -3], width: 0.2 }] });
  run(world, 20);
  near(liquid.area, (0.2 * 3) / 3, 0.025);
});

test("a jelly's mesh covers its outline", () => {
  const world = falling();
  const jelly = world.addSoftBody({ shape: box(2, 1), position: [5, 0], density: 3, cell_size: 0.5 });
  const { positions, restPositions, indices } = jelly.mesh();
  let area = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = Array.from(indices.subarray(first, first + 3), (vertex) => positions.subarray(2 * vertex));
    area += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  near([area, jelly.outlines().map(Outline.area), jelly.mass / 3, jelly.center], [2, 2, 2, 5, 0], 0.02);
  const placed = restPositions.map((value, index) => (index % 2 ? value : value + 5));
  near(positions, placed);
  same([jelly.cells().length, jelly.bonds().length], [world.bodies().length, world.joints().length]);
  run(world, 6);
  near(jelly.velocity, [0, -1], 0.01);
  jelly.remove();
  same([jelly.exists, world.bodies().length], [false, 0]);
});

test("a scene's liquid and skin are found by name, and the skin is pumped up", () => {
  const ball = { name: "ball", shape: circle(1), pressure: 20 };
  const world = World.fromScene({ liquids: [{ name: "oil" }], soft_bodies: [ball] });
  const skin = world.softBody("ball");
  same([...world.liquids(), ...world.softBodies()], [world.liquid("oil"), skin]);
  skin.setPressure(50);
  near([skin.pressure, skin.definition().pressure, skin.cellAt([0, 5]).center[1]], [50, 50, 1], 0.15);
});

test("an elastic joint sags by Hooke's law", () => {
  const world = falling();
  const weight = world.addBody({ shapes: [box(1, 1)] });
  world.addJoint({ type: "elastic", b: weight, anchor: [0, 0], spring: { stiffness: 200, damping: 1 } });
  run(world, 45);
  near(weight.y, -10 / 200, 0.002);
});

test("a spawn names its soft bodies", () => {
  const world = falling();
  const prefab = Prefab.fromScene({ soft_bodies: [{ name: "pudding", shape: box(1, 1), cell_size: 0.5 }] });
  const spawned = world.spawn(prefab, { position: [5, 0] });
  near(spawned.softBodies.get("pudding").center, [5, 0], 1e-3);
});
