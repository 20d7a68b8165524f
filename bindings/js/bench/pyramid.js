// Times a pyramid of 1,830 boxes that never sleep, reading every pose in each step, on one thread.
//
//     node pyramid.js [ROUNDS]
//
// The engines take turns, a round of 20 steps at a time. The first sixth of the rounds is a warm-up.

import { ENGINES } from "./engines.js";

const [BASE, STEPS] = [60, 20];
const rounds = Number(process.argv[2] ?? 36);

const positions = [];
for (let row = 0; row < BASE; row++) {
  for (let column = 0; column < BASE - row; column++) positions.push([column + (row + 1 - BASE) / 2, row + 0.5]);
}

const runs = [];
for (const [name, make] of Object.entries(ENGINES)) runs.push({ name, step: await make(positions), times: [] });

for (let round = 0; round < rounds; round++) {
  for (const run of runs) {
    const start = performance.now();
    for (let step = 0; step < STEPS; step++) run.poses = run.step();
    if (round >= Math.floor(rounds / 6)) run.times.push((performance.now() - start) / STEPS);
  }
}

console.log(`${positions.length} boxes, ${rounds * STEPS} steps, Node ${process.version}\n`);
console.log("| Engine | Median ms a step | Against stun2d | The box that moved most, m |\n|---|--:|--:|--:|");
for (const run of runs) {
  run.median = run.times.sort((a, b) => a - b)[run.times.length >> 1];
  const moved = Math.max(...positions.map(([x, y], i) => Math.hypot(run.poses[3 * i] - x, run.poses[3 * i + 1] - y)));
  // A box that has moved by its own width is no longer in its place.
  const stands = moved < 1;
  if (!stands) process.exitCode = 1;
  const cells = [run.name, run.median.toFixed(2), `${(run.median / runs[0].median).toFixed(1)}×`, moved.toFixed(2)];
  console.log(`| ${cells.join(" | ")}${stands ? "" : ", fallen"} |`);
}
const [own, ...peers] = runs.map(({ median }) => median);
console.log(`\nstun2d is ${(Math.min(...peers) / own).toFixed(2)} times as fast as the fastest peer.`);
