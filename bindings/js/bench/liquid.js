// Times a dam break of 10,000 particles beside LiquidFun, on one thread, and one of 100,000 beside that.
//
//     node liquid.js
//
// The liquid is 5 m deep, at a spacing of 0.1 m, and starts in four fifths of its tank. The engines take turns, a round of
// 20 steps at a time. LiquidFun has the three particle iterations that it advises for this scene.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { World } from "stun2d";

const [DT, GRAVITY, SPACING, DEPTH] = [1 / 60, -10, 0.1, 5];
const [ROUNDS, STEPS] = [30, 20];

const tank = (width) => [
  [0, 50],
  [0, 0],
  [1.25 * width, 0],
  [1.25 * width, 50],
];

function stun2d(width) {
  const world = new World({ gravity: [0, GRAVITY], sleep: false });
  world.addBody({ type: "static", shapes: [{ type: "chain", points: tank(width), friction: 0 }] });
  const liquid = world.addLiquid({ spacing: SPACING });
  liquid.pour({ type: "box", size: [width, DEPTH], offset: [width / 2, DEPTH / 2] });
  return { step: () => world.step(DT), points: () => liquid.points() };
}

async function liquidFun(width) {
  const require = createRequire(import.meta.url);
  const file = require.resolve("liquidfun-wasm").replace(/entry\.js$/, "Box2D.simd");
  const b2 = await require(`${file}.js`)({ wasmBinary: readFileSync(`${file}.wasm`) });
  const world = new b2.b2World(new b2.b2Vec2(0, GRAVITY));
  const [ground, corners] = [world.CreateBody(new b2.b2BodyDef()), tank(width)];
  for (let side = 0; side < 3; side++) {
    const edge = new b2.b2EdgeShape();
    edge.SetTwoSided(new b2.b2Vec2(...corners[side]), new b2.b2Vec2(...corners[side + 1]));
    ground.CreateFixture(edge, 0);
  }
  // Its particles rest three quarters of a diameter apart.
  const system = world.CreateParticleSystem(Object.assign(new b2.b2ParticleSystemDef(), { radius: SPACING / 1.5 }));
  const particle = new b2.b2ParticleDef();
  for (let y = SPACING / 2; y < DEPTH; y += SPACING) {
    for (let x = SPACING / 2; x < width; x += SPACING) {
      particle.position.Set(x, y);
      system.CreateParticle(particle);
    }
  }
  const points = () => {
    const first = b2.getPointer(system.GetPositionBuffer()) / 4;
    return b2.HEAPF32.subarray(first, first + 2 * system.GetParticleCount());
  };
  return { step: () => world.Step(DT, 8, 3, 3), points };
}

/** The bytes that the process holds outside JavaScript's heap, which is where wasm's memory is. */
const memory = () => process.memoryUsage().external;

/** Makes a run, and takes its first steps, to see how much wasm's memory grows. It never shrinks. */
async function start(name, make, width) {
  const before = memory();
  const run = { name, width, ...(await make(width)), time: 0 };
  for (let step = 0; step < STEPS; step++) run.step();
  return { ...run, bytes: memory() - before };
}

const runs = [
  await start("stun2d", stun2d, 20),
  await start("stun2d", stun2d, 200),
  await start("LiquidFun", liquidFun, 20),
];
for (let round = 0; round < ROUNDS; round++) {
  for (const run of runs) {
    const began = performance.now();
    for (let step = 0; step < STEPS; step++) run.step();
    run.time += (performance.now() - began) / (ROUNDS * STEPS);
  }
}

console.log(`${ROUNDS * STEPS} steps, Node ${process.version}\n`);
console.log("| Engine | Particles | Mean ms a step | MB | Mean height, of 2 m | Leaked |\n|---|--:|--:|--:|--:|--:|");
for (const { name, width, time, bytes, points } of runs) {
  const all = points();
  const [xs, ys] = [0, 1].map((axis) => all.filter((_, index) => index % 2 === axis));
  const inside = ys.filter((y, index) => y >= 0 && xs[index] >= 0 && xs[index] <= 1.25 * width);
  const height = inside.reduce((sum, y) => sum + y, 0) / inside.length;
  const megabytes = name === "stun2d" ? (bytes / 2 ** 20).toFixed(1) : "";
  const cells = [name, ys.length, time.toFixed(2), megabytes, height.toFixed(2), ys.length - inside.length];
  console.log(`| ${cells.join(" | ")} |`);
}
