// Bodies, shapes, arrays and the clock, against mechanics and geometry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_BITS, World } from "stun2d";
import { box, circle, inSpace, near, run, same, withFloor } from "./helpers.js";

test("a thrown ball follows a parabola", () => {
  const world = new World({ gravity: [0, -10] });
  const ball = world.addBody({ velocity: [3, 8], angular_velocity: 1, shapes: [circle(0.5)] });
  run(world, 60);
  near([ball.x, ball.y, ball.angle], [3, 8 - 5, 1], 0.03);
  near(ball.velocity, [3, -2], 1e-3);
  near([world.time, world.stepCount], [1, 60]);
  near(ball.previousVelocity, [3, -2 + 10 / 60], 1e-3);
  near(ball.poseAt(0.5).position[0], 3 - 3 / 120, 1e-3);
});

test("mass and inertia follow from the shapes", () => {
  const plank = inSpace().addBody({ position: [5, 0], shapes: [box(4, 1, { density: 3, offset: [1, 0] })] });
  near([plank.area, plank.mass, plank.inertia, plank.inertiaAbout([0, 0])], [4, 12, 17, 17 + 12]);
  near([plank.center, plank.localCenter, plank.aabb.min, plank.aabb.max], [6, 0, 1, 0, 4, -0.5, 8, 0.5]);
  const disc = plank.addShape(circle(1));
  near(plank.mass, 12 + Math.PI);
  disc.remove();
  plank.scale([2, 1]);
  near(plank.mass, 24);
  plank.massOverride = 5;
  assert.equal(plank.mass, 5);
  plank.massOverride = null;
  near(plank.mass, 24);
});

test("forces and impulses obey Newton's second law", () => {
  const world = inSpace();
  const body = world.addBody({ mass: 2, inertia: 4 });
  body.applyImpulseAt([0, 6], [2, 0]);
  near([body.velocity, body.angularVelocity], [0, 3, 3]);
  body.applyImpulse([0, -6]);
  body.applyAngularImpulse(-12);
  body.applyForce([99, 99]);
  body.clearForces();
  body.applyForceAt([8, 0], [0, -1]);
  body.applyTorque(8);
  near([body.force, body.torque], [8, 0, 16]);
  world.step(0.25);
  near([body.velocity, body.angularVelocity], [1, 0, 1]);
});

test("points and vectors move between frames, into a new array or into `out`", () => {
  const body = inSpace().addBody({ position: [1, 2], angle: Math.PI / 2, angular_velocity: 2 });
  near([body.worldPoint([1, 0]), body.localPoint([1, 3])], [1, 3, 1, 0]);
  near([body.worldVector([1, 0]), body.localVector([1, 0]), body.velocityAt([2, 2])], [0, 1, 0, -1, 0, 2]);
  const out = new Float32Array(2);
  assert.equal(body.worldPoint([0, 1], out), out);
  near(out, [0, 2]);
  body.x = 7;
  body.y = 8;
  near(body.getPosition(out), [7, 8]);
});

test("a kinematic body reaches the pose that it is sent to", () => {
  const world = inSpace();
  const lift = world.addBody({ type: "kinematic", shapes: [box(1, 1)] });
  lift.moveTo([0.5, 1], 0.25);
  run(world, 2);
  near([lift.pose.position, lift.pose.angle], [0.5, 1, 0.25]);
});

test("a crate at rest presses with its weight, and falls asleep", () => {
  const { world, floor } = withFloor();
  const crate = world.addBody({ position: [0, 0.5], shapes: [box(2, 1)] });
  run(world, 10);
  same(world.awakeBodies(), [crate]);
  same(world.movedBodies(), [crate]);
  const [left, right] = crate.contacts();
  same([left.own.body, left.other.body], [crate, floor]);
  near([left.normal, left.impulse + right.impulse], [0, -1, 20 / 60], 0.01);
  run(world, 50);
  assert.equal(crate.awake, false);
  assert.equal(world.counts().awakeBodies, 0);
});

test("bodies that ignore each other, or whose filters differ, pass through", () => {
  const { world, floor } = withFloor({ category: 1n << 63n });
  const drop = (x, keys) => world.addBody({ position: [x, 0.5], shapes: [circle(0.5, keys)] });
  const [ghost, masked, solid] = [drop(0), drop(2, { mask: ALL_BITS >> 1n }), drop(4, { mask: (1n << 63n) + 1n })];
  world.ignorePair(ghost, floor);
  run(world, 60);
  near([ghost.y, masked.y, solid.y], [-4.5, -4.5, 0.5], 0.05);
  assert.ok(world.isPairIgnored(floor, ghost));
  same(world.ignoredPairs().flat(), [floor, ghost]);
  same(ghost.ignoredBodies(), [floor]);
});

test("friction with the floor stops a puck after v² / 2a", () => {
  const world = inSpace();
  const puck = world.addBody({ velocity: [2, 0], floor: { deceleration: 4, tyres: [] }, shapes: [circle(0.1)] });
  run(world, 40);
  near(puck.x, 0.5, 0.02);
  puck.floor = { tyres: [{ position: [0.5, 0], grip: 5 }] };
  puck.setTyre(0, 0.5, { speed: 1, max: 2 });
  assert.deepEqual(puck.floor.tyres, [{ position: [0.5, 0], grip: 5, angle: 0.5, motor: { speed: 1, max: 2 } }]);
});

test("64-bit tags and masks lose no bit in either direction", () => {
  const world = inSpace();
  const [tag, mask] = [ALL_BITS - 2n, (1n << 53n) + 1n];
  const body = world.addBody({ tag, shapes: [circle(1, { tag: tag - 1n, mask, category: mask })] });
  const [shape] = body.shapes();
  assert.deepEqual([body.tag, body.definition().tag, shape.definition().mask], [tag, tag, mask]);
  assert.deepEqual(shape.filter, { category: mask, mask, group: 0, scope: 0 });
  const hit = world.castRay([-5, 0], [5, 0], { mask: 1n << 53n });
  assert.deepEqual([hit.bodyTag, hit.shapeTag], [tag, tag - 1n]);
  assert.equal(world.castRay([-5, 0], [5, 0], { mask: ALL_BITS - mask }), null);
  body.tag = Number.MAX_SAFE_INTEGER;
  assert.equal(body.tag, 2n ** 53n - 1n);
  body.tag = ALL_BITS;
  assert.equal(body.tag, ALL_BITS);
});

test("typed arrays read and write many bodies", () => {
  const world = inSpace();
  const bodies = [1, 2].map((mass) => world.addBody({ mass, inertia: mass }));
  world.setPoses(bodies, [0, 0, 0, 5, 5, 1]);
  world.setVelocities(bodies, new Float32Array([1, 0, 0, 0, 1, 0]));
  world.applyImpulses(bodies, [1, 0, 0, 0, 2, 2]);
  world.step(0.5);
  const out = new Float32Array(9).fill(-1);
  near(world.getPoses(bodies, out), [1, 0, 0, 5, 6, 1.5], 1e-3);
  near(out, [1, 0, 0, 5, 6, 1.5, -1, -1, -1], 1e-3);
  near(world.getPoses(bodies, out, 0.5), [0.5, 0, 0, 5, 5.5, 1.25], 1e-3);
  world.applyForces(bodies, [9, 9, 9, 9, 9, 9]);
  world.clearForces();
  world.applyForces(bodies, [2, 0, 0, 4, 0, -4]);
  world.step(0.5);
  near(world.getVelocities(bodies), [3, 0, 0, 1, 2, 0]);
});

test("a game plays the same at any frame rate", () => {
  const hashes = [32, 128].map((rate) => {
    const world = inSpace();
    world.dt = 1 / 64;
    const rocket = world.addBody({ mass: 2 });
    let steps = 0;
    for (let frame = 0; frame < rate; frame++) {
      steps += world.advance(1 / rate, { beforeStep: () => rocket.applyForce([6, 0]) });
    }
    near([steps, rocket.velocity], [64, 3, 0]);
    world.advance(1 / 256);
    near(world.blend, 0.25);
    return world.stateHash();
  });
  assert.equal(hashes[0], hashes[1]);
});

test("a long frame drops time, and a pause stops the steps at once", () => {
  const world = inSpace();
  Object.assign(world, { dt: 0.125, maxSteps: 3 });
  assert.equal(world.advance(1), 3);
  near(world.droppedTime, 0.625);
  assert.equal(world.advance(0.25, { beforeStep: () => Object.assign(world, { paused: true }) }), 0);
  assert.equal(world.stepCount, 3);
});
