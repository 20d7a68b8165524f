// Clones, snapshots and recordings, and what they do to handles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "stun2d";
import { box, near, refuses, run, same, withFloor } from "./helpers.js";

function tumbling() {
  const { world } = withFloor();
  const crate = world.addBody({ position: [0, 1], angle: 0.5, velocity: [2, 0], shapes: [box(1, 1)] });
  run(world, 10);
  return { world, crate };
}

const WAYS = {
  clone: { keep: (world) => world.clone(), back: (world, saved) => world.copyFrom(saved) },
  snapshot: { keep: (world) => world.save(), back: (world, saved) => world.restore(saved) },
};

for (const [way, { keep, back }] of Object.entries(WAYS)) {
  test(`a rollback to a ${way} replays the same bits, with the same handles`, () => {
    const { world, crate } = tumbling();
    const [saved, position] = [keep(world), crate.position];
    const play = () => {
      const [{ pieces }] = world.slice([crate.x, -0.1], [crate.x, 5]);
      run(world, 30);
      return [world.stateHash(), ...pieces.map(({ body }) => body)];
    };
    const first = play();
    back(world, saved);
    assert.deepEqual([crate.position, first[1].exists], [position, false]);
    assert.equal(world.bodies()[1], crate);
    same(play(), first);
  });
}

test("a loaded snapshot goes on as its world does, and finds its bodies by id", () => {
  const { world, crate } = tumbling();
  const loaded = World.load(world.save());
  run(world, 20);
  run(loaded, 20);
  assert.deepEqual([loaded.stateHash(), loaded.diff(world)], [world.stateHash(), []]);
  assert.deepEqual(loaded.body(crate.id).pose, crate.pose);
});

test("a clone has handles of its own, and a diff names what differs", () => {
  const { world, crate } = tumbling();
  const clone = world.clone();
  clone.body(crate).gravityScale = 2;
  assert.equal(crate.gravityScale, 1);
  assert.notEqual(clone.stateHash(), world.stateHash());
  assert.match(world.diff(clone).join(), /gravity_scale/);
  world.copyFrom(world);
  assert.deepEqual(world.diff(world), []);
});

test("a damaged snapshot is refused, and the world stays as it was", () => {
  const { world } = tumbling();
  const [snapshot, hash] = [world.save(), world.stateHash()];
  snapshot[snapshot.length >> 1] ^= 1;
  for (const bytes of [snapshot, snapshot.subarray(0, 20), new Uint8Array()]) {
    refuses(() => world.restore(bytes), /snapshot/, "snapshot");
  }
  assert.equal(world.stateHash(), hash);
});

test("a recording gives the bytes of what has happened since they were last taken", () => {
  const { world } = tumbling();
  refuses(() => world.takeRecording(), /no recording/);
  world.startRecording();
  assert.ok(world.takeRecording().length > 0);
  assert.equal(world.takeRecording().length, 0);
  world.step();
  assert.ok(world.stopRecording().length > 0);
});

test("a shift of the origin moves every position", () => {
  const { world, crate } = tumbling();
  const [x, y] = crate.position;
  world.shiftOrigin([100, -1]);
  near(crate.position, [x - 100, y + 1]);
  world.validate();
});

test("a handle outlives its body and a rollback, also late in a long loop", () => {
  const world = new World();
  const hero = world.addBody({});
  const churn = (count) => {
    for (let done = 0; done < count; done++) world.addBody({}).remove();
  };
  churn(35000);
  const saved = world.clone();
  hero.remove();
  churn(1600);
  world.copyFrom(saved);
  assert.equal(world.bodies()[0], hero);
});
