// One scene in each engine. Each gives a function that takes a step and returns the x, y and angle of every box.

import RAPIER from "@dimforge/rapier2d-compat";
import RAPIER_SIMD from "@dimforge/rapier2d-simd-compat";
import loadBox2D from "box2d3-wasm";
import { World } from "stun2d";

const [DT, GRAVITY, FRICTION] = [1 / 60, -10, 0.6];
/** The boxes are 1 m wide, and the top of the ground is at y = 0. */
const GROUND = { width: 200, height: 2 };

function stun2d(positions) {
  const world = new World({ gravity: [0, GRAVITY], sleep: false });
  const add = (type, position, size) =>
    world.addBody({ type, position, shapes: [{ type: "box", size, friction: FRICTION }] });
  add("static", [0, -GROUND.height / 2], [GROUND.width, GROUND.height]);
  const bodies = positions.map((position) => add("dynamic", position, [1, 1]));
  const poses = new Float32Array(3 * bodies.length);
  return () => {
    world.step(DT);
    return world.getPoses(bodies, poses);
  };
}

async function box2d(positions) {
  const b2 = await loadBox2D();
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, GRAVITY);
  settings.enableSleep = false;
  const world = b2.b2CreateWorld(settings);
  const shape = b2.b2DefaultShapeDef();
  shape.material.friction = FRICTION;
  const add = (type, [x, y], [width, height]) => {
    const body = b2.b2DefaultBodyDef();
    body.type = type;
    body.position.Set(x, y);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, body), shape, b2.b2MakeBox(width / 2, height / 2));
  };
  add(b2.b2BodyType.b2_staticBody, [0, -GROUND.height / 2], [GROUND.width, GROUND.height]);
  for (const position of positions) add(b2.b2BodyType.b2_dynamicBody, position, [1, 1]);

  const poses = new Float32Array(3 * positions.length);
  // The documented getters make several objects for each body. This reads the move events straight from wasm memory.
  const EVENT_WORDS = 8;
  return () => {
    b2.b2World_Step(world, DT, 4);
    const events = b2.b2World_GetBodyEvents(world);
    const floats = new Float32Array(b2.HEAPU8.buffer);
    const first = b2.HEAPU32[events.$$.ptr / 4] / 4;
    // An event begins with a pointer, and then has x, y, cosine and sine.
    for (let row = 0, word = first + 1; row < poses.length; row += 3, word += EVENT_WORDS) {
      poses[row] = floats[word];
      poses[row + 1] = floats[word + 1];
      poses[row + 2] = Math.atan2(floats[word + 3], floats[word + 2]);
    }
    events.delete();
    return poses;
  };
}

async function rapier(engine, positions) {
  await engine.init();
  const world = new engine.World({ x: 0, y: GRAVITY });
  world.timestep = DT;
  const add = (description, [x, y], [width, height]) => {
    const body = world.createRigidBody(description.setTranslation(x, y).setCanSleep(false));
    world.createCollider(engine.ColliderDesc.cuboid(width / 2, height / 2).setFriction(FRICTION), body);
    return body;
  };
  add(engine.RigidBodyDesc.fixed(), [0, -GROUND.height / 2], [GROUND.width, GROUND.height]);
  const bodies = positions.map((position) => add(engine.RigidBodyDesc.dynamic(), position, [1, 1]));
  const poses = new Float32Array(3 * bodies.length);
  // Newer versions fill this, and make no object.
  const out = { x: 0, y: 0 };
  return () => {
    world.step();
    for (let index = 0; index < bodies.length; index++) {
      const { x, y } = bodies[index].translation(out);
      poses[3 * index] = x;
      poses[3 * index + 1] = y;
      poses[3 * index + 2] = bodies[index].rotation();
    }
    return poses;
  };
}

export const ENGINES = {
  stun2d,
  "box2d3-wasm": box2d,
  "rapier2d-simd-compat": (positions) => rapier(RAPIER_SIMD, positions),
  "rapier2d-compat": (positions) => rapier(RAPIER, positions),
};
