// Scenes, prefabs, levels and drawings.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { ALL_BITS, Prefab, World } from "stun2d";
import { example, examples, importLevel, stringifyScene } from "stun2d/levels";
import { box, CHECKOUT, circle, inSpace, near, refuses, run, same } from "./helpers.js";
import { CAVE } from "./maps.js";

const LAMP = {
  bodies: [{ name: "ampoule 💡", position: [1, -2], shapes: [circle(0.3)] }],
  joints: [{ name: "hook", type: "rope", b: "ampoule 💡", anchor_a: [0, 0] }],
  markers: [
    { name: "switch", position: [2, 0], properties: { snake_case: "1234567890123456789", id: 2n ** 63n - 1n } },
  ],
};

test("a scene has names and markers, and plays its script", () => {
  const world = World.fromScene({
    ...LAMP,
    world: { gravity: [0, 0], dt: 0.5 },
    actions: [
      { step: 1, do: "ray", from: [1, 0], to: [1, -5] },
      { step: 2, do: "remove", joint: "hook" },
      { step: 2, do: "set", body: "ampoule 💡", velocity: [2, 0] },
    ],
  });
  const bulb = world.body("ampoule 💡");
  same([bulb.name, world.joint("hook").b, world.find("body", "hook")], ["ampoule 💡", bulb, null]);
  assert.deepEqual(world.markers(), LAMP.markers);
  run(world, 2);
  const [ray] = world.namedEvents();
  assert.deepEqual([ray.type, ray.body], ["ray", "ampoule 💡"]);
  near(ray.distance, 1.7);
  run(world, 1);
  near(bulb.x, 2);
  assert.deepEqual([world.joints(), world.takeWarnings()], [[], []]);
});

test("a faulty scene names the place of the fault", () => {
  refuses(
    () => World.fromScene({ bodies: [{ shapes: [box(1, 1, { frction: 0 })] }] }),
    /shapes\[0\].*frction/,
    "scene",
  );
  refuses(() => World.fromScene('{"bodies": ['), /line 1/, "scene");
  refuses(() => World.fromScene({ bodies: [{ angle: NaN }] }), /scene.bodies\[0\].angle is NaN/);
});

test("a prefab from a scene is placed, mirrored and removed as a whole", () => {
  const world = inSpace();
  const prefab = Prefab.fromScene(LAMP);
  const { instance, bodies, joints, markers } = world.spawn(prefab, { position: [10, 5], mirrored: true, scale: 2 });
  const bulb = bodies.get("ampoule 💡");
  near([bulb.position, markers[0].position], [8, 1, 6, 5]);
  same([bulb.instance, ...instance.bodies(), ...instance.joints()], [instance, bulb, joints.get("hook")]);
  assert.deepEqual(prefab.warnings, []);
  instance.remove();
  assert.deepEqual([world.bodies(), world.instances()], [[], []]);
});

test("a prefab from bodies or from a world outlives that world", () => {
  const source = inSpace();
  const crate = source.addBody({ position: [3, 4], shapes: [box(1, 2)] });
  const pool = source.addWater({ min: [0, 0], max: [1, 1] });
  const [one, all] = [Prefab.fromBodies([crate], [3, 0]), Prefab.fromWorld(source)];
  source.free();
  const world = inSpace();
  near(world.spawn(one, { position: [1, 1] }).bodies.get(crate.id).position, [1, 5]);
  near(
    world
      .spawn(all, { position: [1, 1] })
      .waters.get(pool.id)
      .definition().max,
    [2, 2],
  );
});

/** The floor is 4 tiles of 16 pixels, in the second row. */
function assertIsCave({ scene, warnings }, metresPerTile) {
  const { min, max } = World.fromScene(scene).body("Sol é").aabb;
  near(
    [min, max],
    [0, -2, 4, -1].map((tiles) => tiles * metresPerTile),
  );
  assert.deepEqual(warnings, []);
}

test("a Tiled map is read from the disk with its tileset", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/stun2d 100% é#`);
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(`${folder}/maps`);
  for (const [path, text] of Object.entries(CAVE)) writeFileSync(`${folder}/${path}`, text);
  assertIsCave(await importLevel(`${folder}/maps/cave.tmx`), 1);

  const pattern = { regexp: "cave(\\d)(\\d)\\.tmx", multiplierX: 64, multiplierY: 32 };
  writeFileSync(`${folder}/maps/cave10.tmx`, CAVE["maps/cave.tmx"]);
  writeFileSync(`${folder}/maps/all.world`, JSON.stringify({ type: "world", patterns: [pattern] }));
  const { scene } = await importLevel(`${folder}/maps/all.world`);
  near(World.fromScene(scene).bodies()[0].aabb.min, [4, -2]);

  await assert.rejects(importLevel(`${folder}/none.tmx`), { kind: "scene", message: /none.tmx: cannot read the file/ });
});

test("a Tiled map is read from an archive, and a file that is missing there is named", async () => {
  const readFile = async (path) => CAVE[path];
  assertIsCave(await importLevel("maps/cave.tmx", { readFile, pixelsPerMeter: 32 }), 0.5);
  const onlyMap = (path) => (path.endsWith(".tmx") ? CAVE[path] : Promise.reject(new Error("not in the archive")));
  await assert.rejects(importLevel("maps/cave.tmx", { readFile: onlyMap }), {
    message: /roché.tsx.*not in the archive/,
  });
});

test("a R.U.B.E. export is imported", async () => {
  const fixture = [{ density: 2, circle: { center: 0, radius: 1 } }];
  const body = [{ name: "ball", type: 2, position: { x: 1, y: 2 }, fixture }];
  const readFile = () => JSON.stringify({ gravity: { x: 0, y: -3 }, stepsPerSecond: 60, body });
  const world = World.fromScene((await importLevel("rube.json", { readFile })).scene);
  near([world.gravity, world.body("ball").position, world.body("ball").area], [0, -3, 1, 2, Math.PI]);
});

test("an exported world is built again, with its 64-bit tags and its dt", () => {
  const world = inSpace();
  world.dt = 0.25;
  world.addBody({ tag: ALL_BITS, position: [1, 2], velocity: [4, 0], shapes: [box(1, 1)] });
  const { scene } = world.toLevel();
  for (const copy of [World.fromScene(scene), World.fromScene(stringifyScene(scene))]) {
    copy.step();
    assert.deepEqual([copy.bodies()[0].tag, copy.bodies()[0].position], [ALL_BITS, [2, 2]]);
  }
});

test("each built-in example, as an object, gives the world of its file", () => {
  assert.ok(examples().some(({ name }) => name === "harbour"));
  for (const { name } of examples()) {
    const file = readFileSync(`${CHECKOUT}/crates/stun2d-scene/scenes/${name}.json`, "utf8");
    assert.equal(World.fromScene(example(name)).stateHash(), World.fromScene(file).stateHash(), name);
  }
  refuses(() => example("harbor"), /harbour/, "scene");
});

test("a drawing has each shape where it is, with its holes", () => {
  const world = inSpace();
  const square = (half) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  world.addBody({ type: "static", shapes: [{ type: "polygon", points: square(2), holes: [square(1)] }] });
  world.addBody({ tag: 9, position: [5, 0], velocity: [60, 0], shapes: [circle(0.5)] });
  world.step();
  const drawing = world.drawing({ blend: 0.5 });
  const pointsOf = ({ first, count }) => drawing.points.slice(2 * first, 2 * (first + count));
  const [frame, hole, ball] = drawing;
  assert.deepEqual([frame.kind, frame.role, frame.holes, hole.kind], ["polygon", "static", 1, "hole"]);
  near([...pointsOf(frame), ...pointsOf(hole)].map(Math.abs), [...Array(8).fill(2), ...Array(8).fill(1)]);
  assert.deepEqual([ball.kind, ball.role, ball.tag, ball.asleep], ["circle", "dynamic", 9n, false]);
  near([...pointsOf(ball), ball.radius], [5.5, 0, 0.5]);
  assert.match(ball.fill, /^#[\da-f]{8}$/);
});

test("a button of a scene drives its car", () => {
  const world = World.fromScene(example("car"));
  assert.deepEqual(world.buttons(), ["left", "right"]);
  world.setButton("left", true);
  run(world, 30);
  assert.ok(world.body("car").velocity[0] < -1);
  refuses(() => world.setButton("lift", true), /left/, "scene");
});
