// The package reaches every call of the facade, and each property reads and writes the right one.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { _CALLS, World } from "stun2d";
import { box, CHECKOUT, circle, inSpace } from "./helpers.js";

const LEFT_OUT = {
  "world.threads": "threads in wasm need shared memory, which a page has only with special headers",
  "world.set_threads": "the same",
};

test("every call of the facade is used or is left out with a reason, and no other is used", () => {
  const folder = `${CHECKOUT}/bindings/js/ts`;
  const files = readdirSync(folder, { recursive: true }).filter((path) => /^(?!generated).*\.ts$/.test(path));
  const code = files.map((path) => readFileSync(`${folder}/${path}`, "utf8")).join("\n");
  const used = new Set(code.match(/(?<=")[a-z_]+\.[a-z_]+(?=")/g).filter((name) => !name.startsWith("contact.")));
  const offered = [..._CALLS.keys()].filter((name) => !(name in LEFT_OUT));
  assert.deepEqual(used, new Set(offered));
});

/** Sets each property, and expects that value back, and under the same key in the definition. */
function assertKept(handle, values) {
  for (const [property, value] of Object.entries(values)) {
    handle[property] = value;
    assert.deepEqual(handle[property], value, property);
    const key = property.replace("Override", "").replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    if (handle.definition) assert.deepEqual(handle.definition()[key], property === "tag" ? Number(value) : value, key);
  }
}

const TRIANGLE = [
  [0, 0],
  [1, 0],
  [0, 1],
];

test("a body keeps what it is given", () => {
  const body = inSpace().addBody({ shapes: [box(1, 1)] });
  assertKept(body, { position: [1, 2], velocity: [3, 4], angularVelocity: 5, acceleration: [6, 7], tag: 8n });
  assertKept(body, { linearDamping: 0.5, angularDamping: 0.25, gravityScale: 2, sleepSpeed: 0.125, maxSpeed: 9 });
  assertKept(body, { massOverride: 3, centerOfMassOverride: [0.5, 0], inertiaOverride: 4, hull: TRIANGLE });
  assertKept(body, { awake: false, canSleep: false, lockRotation: true, lockX: true, lockY: true, cuttable: false });
  assertKept(body, { fragile: { speed: 2, pieces: 3 }, floor: { deceleration: 2 }, enabled: false });
  assertKept(body, { type: "static", anchors: [[0, 0]] });
});

test("a shape keeps what it is given", () => {
  const [shape] = inSpace()
    .addBody()
    .addShapes([box(1, 1)]);
  assertKept(shape, { tag: 1n, density: 2, friction: 0.25, staticFriction: 0.5, restitution: 0.75, materialId: 7 });
  assertKept(shape, { frictionCombine: "min", restitutionCombine: "average", rollingResistance: 0.125 });
  assertKept(shape, { events: true, hooks: true, oneWay: [0, 1], belts: [{ speed: 2 }], enabled: false });
  Object.assign(shape, { belts: [], oneWay: null, geometry: circle(2), filter: { group: -3 } });
  assertKept(shape, { sensor: true, seesSensors: true });
  assert.deepEqual([shape.geometry, shape.filter.group], [circle(2), -3]);
});

test("a joint keeps what it is given", () => {
  const world = inSpace();
  const add = (keys) => world.addJoint({ b: world.addBody({ position: [1, 0] }), ...keys });
  const slider = add({ type: "prismatic", axis: [1, 0] });
  assertKept(slider, { tag: 2n, localAxis: [0, 1], referenceAngle: 0.5, limit: [-1, 2], motor: { speed: 1, max: 2 } });
  assertKept(slider, { spring: { hertz: 2, damping: 1 }, breakForce: 3, breakTorque: 4 });
  assertKept(slider, { collideConnected: true, enabled: false });
  assertKept(add({ type: "rope", anchor_a: [0, 0] }), { length: 3, wrap: true });
  const motor = add({ type: "motor" });
  assertKept(motor, { maxForce: 1, maxTorque: 2, correction: 0.5 });
  motor.targetAngle = 0.25;
  const pulley = add({ type: "pulley", anchor_a: [0, 0], ground_a: [0, 5], ground_b: [1, 5] });
  assertKept(pulley, { ratio: 2 });
  pulley.setGrounds([0, 6], [1, 7]);
  pulley.setLocalAnchors([0, 1], [0, 2]);
  assert.deepEqual([motor.targetAngle, pulley.type, pulley.grounds.flat()], [0.25, "pulley", [0, 6, 1, 7]]);
  assert.deepEqual([pulley.localAnchors, pulley.anchors].flat(2), [0, 1, 0, 2, 0, 1, 1, 2]);
});

test("a world keeps what it is given", () => {
  const world = new World({ units_per_meter: 32 });
  world.settings = { ...world.settings, substeps: 2, sleep: false, hit_speed: 3, max_speed: 4 };
  assertKept(world, { gravity: [1, 2], air: { density: 0.5 }, localTags: true, paused: true, dt: 0.5, maxSteps: 2 });
  const { unitsPerMeter, substeps, allowsSleep, hitSpeed, maxSpeed } = world;
  assert.deepEqual([unitsPerMeter, substeps, allowsSleep, hitSpeed, maxSpeed], [32, 2, false, 3, 4]);
});

test("each kind of thing in a scene is found by its name, and is listed by its world and its instance", () => {
  const wheels = [0, 3].map((x) => ({ name: `wheel ${x}`, position: [x, 0], shapes: [circle(1)] }));
  const kit = {
    name: "kit",
    bodies: wheels,
    tracks: [{ name: "it", wheels: ["wheel 0", "wheel 3"], links: 20, thickness: 0.1 }],
    cords: [{ name: "it", anchor_a: [9, 0], anchor_b: [12, 0], thickness: 0.1 }],
    water: [{ name: "it", min: [0, 0], max: [1, 1] }],
    fields: [{ name: "it", type: "radial", center: [0, 0], strength: 1 }],
  };
  const world = World.fromScene({ prefabs: [kit], instances: [{ prefab: "kit" }] });
  for (const thing of ["track", "cord", "water", "field"]) {
    assert.equal(world[`${thing}s`]()[0], world[thing]("kit/it"));
    assert.equal(world.instance("kit")[`${thing}s`]()[0], world[thing]("kit/it"));
  }
  assert.equal(world.shape(world.shapes()[0].id).body, world.body("kit/wheel 0"));
});
