// Rays, shape queries, predictions and outlines, against geometry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outline } from "stun2d";
import { box, circle, inSpace, near, same, withFloor } from "./helpers.js";

/** A ball from x = 2 to 4, and a wall from x = 6 to 8. */
function ballAndWall() {
  const world = inSpace();
  const ball = world.addBody({ tag: 1, position: [3, 0], shapes: [circle(1, { tag: 2, material_id: 9 })] });
  const wall = world.addBody({ type: "static", position: [7, 0], shapes: [box(2, 10)] });
  return { world, ball, wall };
}
const bodiesOf = (found) => found.map(({ body }) => body);

test("a ray stops at the first surface that its filter sees", () => {
  const { world, ball, wall } = ballAndWall();
  const hit = world.castRay([0, 0.6], [10, 0.6]);
  same([hit.body, hit.shape, hit.bodyTag, hit.shapeTag, hit.materialId], [ball, ball.shapes()[0], 1n, 2n, 9]);
  near([hit.point, hit.normal, hit.fraction, hit.distance], [2.2, 0.6, -0.8, 0.6, 0.22, 2.2]);
  assert.equal(world.castRay([0, 0], [10, 0], { without: ball }).body, wall);
  assert.equal(world.castRay([0, 0], [10, 0], { bodyTypes: ["static"] }).body, wall);
  same(bodiesOf(world.castRayAll([10, 0], [0, 0])), [wall, ball]);
  assert.deepEqual([world.castRayAny([0, 0], [3, 0]), world.castRayAny([0, 0], [1, 0])], [true, false]);
});

test("many rays give typed arrays, and objects on demand", () => {
  const { world, ball, wall } = ballAndWall();
  const hits = world.castRays([0, 0, 10, 0, 0, 3, 10, 3, 0, 0, 0, 4]);
  near([...hits.distances, ...hits.fractions], [2, 6, 4, 0.2, 0.6, 1]);
  near([...hits.points, ...hits.normals], [2, 0, 6, 3, 0, 4, -1, 0, -1, 0, 0, 0]);
  assert.deepEqual([...hits.isHit, ...hits.materialIds], [1, 1, 0, 9, 0, 0]);
  assert.deepEqual([...hits.bodyIds, ...hits.bodyTags], [ball.id, wall.id, 0n, 1n, 0n, 0n]);
  assert.deepEqual([hits.shapeIds[0], hits.shapeTags[0]], [ball.shapes()[0].id, 2n]);
  same([hits.at(1).body, hits.at(-1), hits.at(3)], [wall, null, undefined]);
  near(world.castRays([0, 0, 10, 0], { without: ball }).distances, [6]);
});

test("a cast shape stops where it touches", () => {
  const { world, ball, wall } = ballAndWall();
  near(world.castShape(circle(0.5), [0, 0], [10, 0]).distance, 1.5, 0.01);
  near(world.castShape(box(1, 1), [0, 3], [10, 3], { angle: Math.PI / 4 }).distance, 6 - Math.SQRT1_2, 0.01);
  same(bodiesOf(world.castShapeAll(circle(0.5), [0, 0], [10, 0])), [ball, wall]);
});

test("overlaps find what is at a place, and the way out of it", () => {
  const { world, ball, wall } = ballAndWall();
  same(bodiesOf(world.overlapPoint([3, 0.9])), [ball]);
  same(bodiesOf(world.overlapAabb({ min: [3.8, 0.8], max: [9, 2] })), [wall]);
  same(bodiesOf(world.overlapShape(box(0.1, 3), [5, 0], { angle: Math.PI / 2 })), [ball, wall]);
  const [overlap] = world.overlapDepths(circle(1), [5.25, 3]);
  near([overlap.depth, overlap.normal], [0.25, -1, 0], 0.01);
  near(world.wayOut(circle(1), [5.25, 3]), [-0.25, 0], 0.01);
  near([world.nearestPoint([3, 2.5]).point, world.nearestPoint([3, 2.5]).distance], [3, 1, 1.5]);
  assert.equal(world.nearestPoint([3, 2.5], 1), null);
});

test("two shapes that are in no world have a distance, a manifold and a time of impact", () => {
  const world = inSpace();
  const gap = world.separation({ shape: circle(1) }, { shape: circle(2), position: [3, 4] });
  near([gap.distance, gap.normal, gap.points], [2, 0.6, 0.8, 0.6, 0.8, 1.8, 2.4]);
  const points = world.manifold({ shape: box(4, 2) }, { shape: box(1, 1), position: [0, 1.4] });
  near([points[0].separation, points[1].separation, points[0].normal], [-0.1, -0.1, 0, 1]);
  const moving = { shape: circle(1), from: { position: [10, 0] }, to: { position: [0, 0] } };
  near(world.timeOfImpact({ shape: circle(1), from: {} }, moving).fraction, 0.8, 0.01);
});

test("a prediction lands after √(2h / g), and changes nothing", () => {
  const { world, floor } = withFloor();
  const before = world.stateHash();
  const { poses, hits } = world.predict({ position: [0, 5.5], velocity: [2, 0], shapes: [circle(0.5)] }, 70);
  near(poses[30].position, [1, 5.5 - 1.25], 0.02);
  near([hits[0].step / 60, hits[0].speed / 10], [1, 1], 0.03);
  same([hits[0].body, world.stateHash()], [floor, before]);
});

test("a traced picture has the area of its pixels", () => {
  const [stairs] = Outline.trace(new Uint8Array([255, 0, 0, 255, 255, 0, 255, 255, 255]), 3, { pixelSize: [2, 2] });
  near([Outline.area(stairs), Outline.centroid(stairs), Outline.aabb(stairs).max], [24, 7 / 3, 11 / 3, 6, 6]);
  assert.deepEqual([Outline.contains(stairs, [1, 5]), Outline.contains(stairs, [5, 1])], [true, false]);
  assert.equal(Outline.triangles(stairs).length, stairs.points.length - 2);
  assert.ok(Outline.simplified(stairs, 2).points.length < stairs.points.length);
  const body = inSpace().addBody({ shapes: [{ type: "polygon", ...stairs }] });
  near(body.mass, 24, 0.01);
});
