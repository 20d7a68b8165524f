// Events and contact hooks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EVENT_TYPES, World } from "stun2d";
import { box, circle, inSpace, near, refuses, run, same, withFloor } from "./helpers.js";

function dropBall(keys) {
  const { world, floor } = withFloor({ material_id: 4 });
  const ball = world.addBody({ tag: 5, mass: 2, position: [0, 1.75], shapes: [circle(0.5, { tag: 6, ...keys })] });
  return { world, floor, ball };
}

test("a dropped ball hits at √(2gh), with an impulse of m v", () => {
  const { world, floor, ball } = dropBall({ events: true });
  const events = run(world, 40);
  assert.deepEqual(events.map(({ type }) => type).sort(), ["contact_begin", "hit"]);
  const hit = events.find(({ type }) => type === "hit");
  const [own, other, up] = hit.a.body === ball ? [hit.a, hit.b, -1] : [hit.b, hit.a, 1];
  same([own.shape, own.bodyTag, own.shapeTag, other.body], [ball.shapes()[0], 5n, 6n, floor]);
  near([hit.speed, hit.impulse / 2, hit.point, hit.normal], [5, 5, 0, 0, 0, up], 0.25);
  assert.deepEqual(hit.materialIds.toSorted(), [0, 4]);

  ball.remove();
  const [end] = run(world, 1);
  assert.equal(end.type, "contact_end");
  assert.ok([end.a.body, end.b.body].includes(ball));
});

test("events come as typed arrays too, which later steps leave alone", () => {
  const { world, floor, ball } = dropBall({ events: true });
  do world.step();
  while (!world.events().types.includes(EVENT_TYPES.indexOf("hit")));
  const events = world.events();
  world.step();
  const row = events.types.indexOf(EVENT_TYPES.indexOf("hit"));
  const pair = (column) => new Set(column.subarray(2 * row, 2 * row + 2));
  assert.deepEqual(pair(events.ids), new Set([floor.id, ball.id]));
  assert.deepEqual(pair(events.shapeIds), new Set(world.shapes().map(({ id }) => id)));
  assert.deepEqual([pair(events.tags), pair(events.shapeTags)], [new Set([0n, 5n]), new Set([0n, 6n])]);
  assert.deepEqual(pair(events.materialIds), new Set([0, 4]));
  near([events.speeds[row], events.impulses[row] / 2], [5, 5], 0.25);
  near([events.points[2 * row + 1], Math.abs(events.normals[2 * row + 1])], [0, 1], 0.1);
});

test("a sensor reports a visit, and the bounds a removal", () => {
  const world = inSpace();
  world.bounds = { min: [-10, -10], max: [4, 10] };
  const [gate] = world.addBody({ type: "static", position: [2, 0], shapes: [box(1, 4, { sensor: true })] }).shapes();
  const ball = world.addBody({ tag: 3, velocity: [6, 0], shapes: [circle(0.25)] });
  const [begin] = run(world, 20);
  same([begin.type, begin.sensor.shape, begin.visitor.body], ["sensor_begin", gate, ball]);
  same([gate.visitors()[0].body, ball.shapes()[0].visitedSensors()[0].shape], [ball, gate]);

  const events = [];
  for (let frame = 0; frame < 10; frame++) world.advance(0.05, { onEvent: (event) => events.push(event) });
  const [end, removed] = events;
  same([end.type, removed.type, removed.reason], ["sensor_end", "removed", "out_of_bounds"]);
  same([removed.body, removed.bodyTag, ball.exists], [ball, 3n, false]);
});

test("a hook can veto a contact", () => {
  const { world, ball } = dropBall({ hooks: true });
  run(world, 60, (contact) => {
    contact.vetoed = [contact.a.body, contact.b.body].includes(ball);
  });
  near(ball.y, 1.75 - 5, 0.05);
});

test("a hook's friction stops a crate after v² / 2μg", () => {
  const { world } = withFloor({ hooks: true });
  const crate = world.addBody({ position: [0, 0.25], velocity: [2, 0], shapes: [box(2, 0.5)] });
  run(world, 70, (contact) => {
    contact.friction = 0.2;
  });
  near(crate.x, 1, 0.05);
});

test("a hook's restitution bounces a ball, and its surface speed carries a crate", () => {
  const { world, ball } = dropBall({ hooks: true });
  const crate = world.addBody({ position: [5, 0.25], shapes: [box(2, 0.5, { hooks: true })] });
  run(world, 54, (contact) => {
    if (contact.point[0] < 2) contact.restitution = 0.8;
    else contact.surfaceSpeed = 1;
  });
  near([ball.y, crate.velocity[0]], [0.5 + 1.25 * 0.8 ** 2, 1], 0.06);
});

test("what a hook throws comes out of the step, and the world goes on", () => {
  const { world, ball } = dropBall({ hooks: true });
  const twin = world.clone();
  const failure = new RangeError("from the game");
  const hook = () => {
    throw failure;
  };
  assert.throws(
    () => run(world, 60, hook),
    (error) => error === failure,
  );
  run(world, 60 - world.stepCount);
  run(twin, 60);
  assert.equal(world.stateHash(), twin.stateHash());
  near(ball.y, 0.5, 0.01);
});

test("a hook cannot use its own world or give bad values, but may use another world", () => {
  const { world, floor } = withFloor({ hooks: true });
  const crate = world.addBody({ position: [0, 0.5], can_sleep: false, shapes: [box(1, 1)] });
  const other = new World();
  const misuses = [() => crate.x, () => world.step(), () => world.free(), () => other.copyFrom(world)];
  for (const hook of misuses) refuses(() => world.step(undefined, hook), /a hook cannot use its own world/);
  refuses(() => world.step(undefined, (it) => Object.assign(it, { friction: "1" })), /contact.friction is "1"/);
  refuses(() => world.step(undefined, (it) => Object.assign(it, { friction: -1 })), /the hook: friction/);

  // So large a snapshot makes the memory grow, in the middle of the step.
  run(world, 1, (contact) => {
    refuses(() => World.load(new Uint8Array(64 << 20)), /snapshot/, "snapshot");
    other.step();
    contact.vetoed = true;
  });
  near(crate.velocity[1], -10 / 60, 0.01);
  assert.ok(other.stepCount > 0 && floor.exists);
});
