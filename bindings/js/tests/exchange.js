// `exchange FILE STEPS SNAPSHOT` opens a scene file or a snapshot, steps it, saves it and prints its hash.

import { readFileSync, writeFileSync } from "node:fs";
import { World } from "stun2d";

const [file, steps, snapshot] = process.argv.slice(2);
const world = file.endsWith(".json") ? World.fromScene(readFileSync(file, "utf8")) : World.load(readFileSync(file));
for (let step = 0; step < Number(steps); step++) world.step();
writeFileSync(snapshot, world.save());
console.log(world.stateHash().toString(16).padStart(16, "0"));
