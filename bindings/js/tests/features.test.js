// Characters, belts, water, fields and cutting, against mechanics and geometry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outline, World } from "stun2d";
import { box, circle, inSpace, near, run, same, withFloor } from "./helpers.js";

const totalArea = (pieces) => pieces.reduce((sum, { body }) => sum + body.area, 0);

test("a character walks to a wall, and jumps v² / 2g", () => {
  const { world, floor } = withFloor();
  const wall = world.addBody({ type: "static", position: [2, 5], shapes: [box(1, 10)] });
  const body = world.addBody({ type: "kinematic", position: [0, 0.51], shapes: [box(1, 1)] });
  near(world.moveAndSlide(body, [5, 1]).travel, [1, 1], 0.03);
  assert.equal(world.moveAndWalk(body, [5, 0]).wall.body, wall);

  const hero = body.makeCharacter({ step_height: 0.1 });
  hero.walk(3);
  run(world, 30);
  near([body.x, hero.walkSpeed, hero.ground.normal], [1, 3, 0, 1], 0.03);
  same([hero.isGrounded, hero.ground.body, hero.wall.body, hero.ceiling], [true, floor, wall, null]);
  hero.jump(5);
  run(world, 30);
  near(body.y, 0.5 + 1.25, 0.06);

  same([body.character, hero.body, ...world.characters()], [hero, body, hero]);
  hero.release();
  same([body.character, hero.exists, body.exists], [null, false, true]);
});

test("a body drops through a one-way platform when it is told to", () => {
  const { world } = withFloor({ one_way: [0, 1] });
  const crate = world.addBody({ position: [0, 0.5], shapes: [box(1, 1)] });
  run(world, 10);
  near(crate.y, 0.5, 0.01);
  crate.dropThrough();
  run(world, 30);
  near(crate.y, 0.5 - 1.25, 0.1);
});

test("a belt brings a parcel up to its speed at μ g", () => {
  const { world, floor } = withFloor({ friction: 0.5, belts: [{ speed: 2, face: [0, 1] }] });
  const parcel = world.addBody({ position: [0, 0.25], shapes: [box(1, 0.5, { friction: 0.5 })] });
  run(world, 12);
  near(parcel.velocity[0], 1, 0.05);
  run(world, 18);
  const [belt] = floor.shapes();
  near([parcel.velocity[0], belt.beltDistance(0)], [2, 1], 0.01);
  belt.setBeltSpeed(-1);
  run(world, 45);
  near(parcel.velocity[0], -1, 0.01);
});

test("a raft floats as deep as Archimedes says, and rises with the water", () => {
  const world = new World({ gravity: [0, -10] });
  const pool = world.addWater({ min: [-10, -10], max: [10, 0], viscosity: 8, tag: 8 });
  const raft = world.addBody({ position: [0, 0.6], shapes: [box(4, 1, { density: 0.25 })] });
  const [splash] = run(world, 300);
  same([splash.type, splash.water, splash.waterTag, splash.body], ["water_enter", pool, 8n, raft]);
  near([raft.y, raft.wetShare, raft.wetCenter], [0.25, 0.25, 0, -0.125], 0.01);
  same([world.waterAt([0, -1]), world.waterAt([0, 1])], [pool, null]);
  pool.redefine({ ...pool.definition(), max: [10, 1] });
  run(world, 400);
  near([raft.y, world.waterSurface([3, -3])], [1.25, 3, 1], 0.01);
  pool.remove();
  assert.deepEqual([pool.exists, run(world, 1)[0].type], [false, "water_exit"]);
});

test("a field accelerates what is in it", () => {
  const world = inSpace();
  const wind = world.addField({ type: "uniform", min: [-9, -9], max: [9, 9], acceleration: [4, 0] });
  const leaf = world.addBody({ shapes: [circle(0.1)] });
  run(world, 30);
  wind.redefine({ ...wind.definition(), acceleration: [0, 2] });
  run(world, 30);
  wind.remove();
  run(world, 5);
  near(leaf.velocity, [2, 1], 0.01);
});

test("a slice keeps area and velocity, and reports its pieces", () => {
  const world = inSpace();
  const plank = world.addBody({ tag: 4, velocity: [1, 0], shapes: [box(4, 1)] });
  assert.deepEqual(world.slice([1, -2], [1, 2], { without: plank }), []);
  const [split] = world.slice([1, -2], [1, 2]);
  same([split.body, split.bodyTag, plank.exists], [plank, 4n, false]);
  const [short, long] = split.pieces.map(({ body }) => body).sort((a, b) => a.area - b.area);
  near([short.area, long.area, long.velocity], [1, 3, 1, 0], 0.01);
  const events = run(world, 1);
  assert.deepEqual(new Set(events.map(({ piece }) => piece.id)), new Set([short.id, long.id]));
  same([events[0].body, events[0].pieceTag], [plank, 4n]);

  near(totalArea(world.sliceBody(short, [-9, 0], [9, 0])), 1, 0.01);
  const [notched] = world.slicePath([
    [-1.5, 1],
    [-1, 0],
    [-0.5, 1],
  ]);
  near(Math.min(...notched.pieces.map(({ body }) => body.area)), 0.125, 0.01);
});

test("shards have the area of the whole", () => {
  const world = inSpace();
  const shards = world.shatter(world.addBody({ shapes: [box(2, 3)] }), { pieces: 6, seed: 2n ** 63n });
  near([shards.length, totalArea(shards)], [6, 6], 0.01);
});

test("a carve removes the area of its shape, and a fill adds the empty part of its shape", () => {
  const world = inSpace();
  const ground = world.addBody({ type: "static", cuttable: true, anchors: [[0, -1.5]], shapes: [box(10, 4)] });
  const region = { min: [-2, 0], max: [2, 2] };
  const before = ground.outlineHash(region);
  const pit = box(2, 2, { offset: [0, 2] });
  const [carving] = world.carve(pit);
  near([carving.area, ground.area, ground.outlines()[0].points.length], [2, 38, 8], 0.01);
  near([carving.changed.min, carving.changed.max], [-1, 1, 1, 2], 0.05);
  assert.notEqual(ground.outlineHash(region), before);
  assert.equal(ground.outlines({ min: [-2, 1.5], max: [2, 2] }).length, 2);
  near([world.fill(ground, pit).area, ground.area], [4, 42], 0.01);
  assert.equal(world.fill(ground, box(1, 1)).changed, null);
});

test("an explosion pushes a body away by the impulse that it reports", () => {
  const world = inSpace();
  const plate = world.addBody({ position: [5, 0], mass: 2, shapes: [box(0.01, 1)] });
  const [blast] = world.explode({ center: [0, 0], radius: 10, impulse: 8 });
  assert.equal(blast.body, plate);
  near([blast.impulse, blast.angularImpulse, plate.velocity], [4, 0, 0, 2, 0], 0.05);
});

test("a balloon weighs a sixth of its air, and has a round outline", () => {
  const world = new World();
  world.air = { density: 3 };
  const balloon = world.addBody(world.balloon(2));
  near([balloon.mass, Outline.area(balloon.shapes()[0].outline(0.01))], [2 * Math.PI, 4 * Math.PI], 0.01);
});
