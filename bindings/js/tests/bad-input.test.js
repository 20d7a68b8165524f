// Bad input gives an error that names the value, and the world stays as it was.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outline, Prefab, World } from "stun2d";
import { box, circle, refuses, withFloor } from "./helpers.js";

const { world, floor } = withFloor();
const ball = world.addBody({ position: [0, 3], shapes: [circle(0.5)] });
const hinge = world.addJoint({ type: "revolute", b: ball });
const stranger = world.clone().body(ball);
const gone = world.addBody();
gone.remove();
const loop = { shapes: [] };
loop.shapes.push(loop);

const set = (handle, keys) => () => Object.assign(handle, keys);

const CASES = [
  [() => world.addBody({ mass: NaN }), /body.mass is NaN/],
  [() => world.addBody({ mass: undefined }), /body.mass is undefined/],
  [() => world.addBody({ angle: Infinity }), /body.angle is Infinity/],
  [() => world.addBody({ position: [0, undefined] }), /body.position\[1\] is undefined/],
  [() => world.addBody({ position: { x: 1, y: 2 } }), /body.position/],
  [() => world.addBody({ position: ball }), /body.position is a Body/],
  [() => world.addBody({ tag: 2 ** 60 }), /body.tag is .*give a bigint/],
  [() => world.addBody({ tag: 2n ** 64n }), /body.tag/],
  [() => world.addBody({ gravityScale: 0 }), /gravityScale.*gravity_scale/],
  [() => world.addBody({ shapes: [circle(-1)] }), /radius/],
  [() => world.addBody({ shapes: [box(1, 1, { "é\n": 1 })] }), /unknown key `é/],
  [() => world.addBody({ shapes: new Set([circle(1)]) }), /body.shapes is a Set/],
  [() => world.addBody({ shapes: new Array(2 ** 30) }), /body.shapes\[0\] is undefined/],
  [() => world.addBody(loop), /nested too deeply/],
  [() => world.addBody(null), /body is missing/],
  [() => world.addJoint({ type: "weld", a: stranger, b: ball }), /joint.a is of another world/],
  [() => world.addJoint({ type: "weld", a: hinge, b: ball }), /joint.a is a Joint; give the handle of one body/],
  [() => world.addJoint({ type: "weld", b: "ball" }), /joint.b is "ball"; give the handle of one body/],
  [() => world.addTrack({ wheels: [ball, stranger], links: 9, thickness: 0.1 }), /wheels\[1\] is of another world/],
  [() => world.addJoint({ type: "weld", a: gone, b: ball }), /body/, "stale"],
  [() => world.addCord({ anchor_a: [0, 0], b: ball, thickness: 0.1, links: 4e9 }), /links/],
  [() => world.shatter(ball, { pieces: 4e9 }), /pieces/],
  [() => world.predict({ shapes: [circle(1)] }, 4e9), /steps/],
  [() => world.predict({ shapes: [circle(1)] }, 1.5), /steps is 1.5/],
  [set(ball, { x: "3" }), /x is "3"; give a number/],
  [set(ball, { angle: NaN }), /angle is NaN/],
  [set(ball, { angle: Infinity }), /angle/],
  [set(ball, { velocity: [1, 2, 3] }), /velocity is \[1, 2, 3\]; give two numbers/],
  [set(ball, { velocity: null }), /velocity is missing/],
  [set(ball, { massOverride: undefined }), /mass is undefined/],
  [set(ball, { enabled: 0 }), /enabled is 0; give true or false/],
  [set(ball, { tag: -1n }), /tag is -1n/],
  [set(ball, { type: "frozen" }), /frozen/],
  [set(floor.shapes()[0], { materialId: 70000 }), /70000/],
  [set(hinge, { limit: [NaN, 1] }), /limit\[0\] is NaN/],
  [set(hinge, { length: 1 }), /length/],
  [() => ball.applyForce(1, 2), /force is 1/],
  [() => ball.getPosition(), /out is undefined/],
  [() => ball.poseAt(2), /blend is 2/],
  [() => gone.x, /body/, "stale"],
  [() => gone.remove(), /body/, "stale"],
  [() => world.step(NaN), /dt is NaN/],
  [() => world.step(-1), /dt/],
  [() => world.step(0.1, {}), /hook is an Object; give a function/],
  [() => world.advance(0.1, { onevent() {} }), /unknown key `onevent`/],
  [() => world.advance(-1), /frame_time/],
  [() => world.castRay([0, 0], [1, 1], { sensor: true }), /unknown key `sensor`/],
  [() => world.castRay([0, 0], [1, 1], { without: stranger }), /filter.without is of another world/],
  [() => world.castRays([0, 0, 1]), /rays has 3 numbers/],
  [() => world.castRays([0, 0, 1, NaN]), /row 0/],
  [() => world.getPoses([ball, stranger]), /bodies\[1\] is of another world/],
  [() => world.getPoses([ball], new Float32Array(2)), /at least 3 numbers/],
  [() => world.setVelocities([ball, gone], [1, 1, 1, 1, 1, 1]), /row 1/, "stale"],
  [() => world.setVelocities([ball], [1, 1]), /velocities has 2 numbers for 1 bodies/],
  [() => world.applyImpulses([ball], [1, null, 1]), /impulses\[1\] is null/],
  [() => world.body("nobody"), /key is "nobody"/],
  [() => world.body(hinge), /key is a Joint/],
  [() => world.find("ghost", 1n), /thing is "ghost"/],
  [() => world.restore("text"), /snapshot is "text"/],
  [() => world.copyFrom(ball), /source is a Body; give a World/],
  [() => world.spawn({}), /prefab is an Object/],
  [() => world.drawing({ blend: NaN }), /blend is NaN/],
  [() => new World([0, -10]), /settings/],
  [() => Prefab.fromBodies([ball, stranger]), /bodies\[1\] is of another world/],
  [() => Outline.trace(new Uint8Array(5), 2), /alpha/],
];

for (const [call, message, kind] of CASES) {
  test(`refuses with ${message}`, () => {
    const before = world.stateHash();
    refuses(call, message, kind);
    assert.equal(world.stateHash(), before);
  });
}

test("a freed world refuses every use, and may be freed again", () => {
  const freed = world.clone();
  const body = freed.body(ball);
  freed[Symbol.dispose]();
  freed.free();
  const uses = [
    () => freed.step(),
    () => body.x,
    () => freed.save(),
    () => world.copyFrom(freed),
    () => freed.events(),
  ];
  for (const use of uses) refuses(use, /the world has been freed/);
  assert.deepEqual([freed.isFreed, body.exists], [true, false]);
});

test("a definition may have getters that use the world", () => {
  const copy = world.clone();
  const body = copy.body(ball);
  const shape = body.addShape({
    type: "circle",
    get radius() {
      copy.isPairIgnored(copy.body(floor), body);
      return body.y;
    },
  });
  assert.deepEqual([shape.body.id, shape.geometry.radius], [body.id, 3]);
});
