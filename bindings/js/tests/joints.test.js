// Joints, cords and tracks, against mechanics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "stun2d";
import { box, circle, inSpace, near, run, same } from "./helpers.js";

const onEarth = () => new World({ gravity: [0, -10] });

test("a pendulum swings across in half of 2π √(l / g)", () => {
  const world = onEarth();
  const bob = world.addBody({ position: [Math.sin(0.1), -Math.cos(0.1)], shapes: [circle(0.02)] });
  const hinge = world.addJoint({ type: "revolute", b: bob, anchor: [0, 0] });
  run(world, Math.round(60 * Math.PI * Math.sqrt(1 / 10)));
  near([bob.x, hinge.angle], [-Math.sin(0.1), -0.2], 0.003);
  same([hinge.a, hinge.b, hinge.definition().b, ...bob.joints()], [null, bob, bob, hinge]);
});

test("a motor turns a gear by its ratio", () => {
  const world = inSpace();
  const wheels = [0, 3].map((x) => world.addBody({ position: [x, 0], shapes: [circle(1)] }));
  const [joint_a, joint_b] = wheels.map((b) => world.addJoint({ type: "revolute", b }));
  const gear = world.addJoint({ type: "gear", joint_a, joint_b, ratio: 2 });
  joint_a.motor = { speed: 4, max: Infinity };
  run(world, 10);
  near([wheels[0].angularVelocity, wheels[1].angularVelocity], [4, -2], 0.01);
  same([...gear.geared(), gear.definition().joint_b], [joint_a, joint_b, joint_b]);
  assert.deepEqual(joint_a.motor, { speed: 4, max: Infinity });
});

test("a slider stops at its limit, which may be open at one end", () => {
  const world = onEarth();
  const slider = world.addJoint({ type: "prismatic", b: world.addBody(), axis: [0, 1], limit: [-0.5, Infinity] });
  run(world, 40);
  near(slider.travel, -0.5, 0.01);
  assert.deepEqual(slider.limit, [-0.5, Infinity]);
});

test("a rope holds a weight with m g, and breaks under more than it can bear", () => {
  const world = onEarth();
  const weight = world.addBody({ position: [0, -2], mass: 3 });
  const rope = world.addJoint({ type: "rope", b: weight, anchor_a: [0, 0], tag: 7 });
  run(world, 10);
  near([rope.force, rope.length], [0, 30, 2], 0.1);
  rope.breakForce = 25;
  const [event] = run(world, 2);
  same([event.type, event.joint, event.jointTag, rope.exists], ["joint_broken", rope, 7n, false]);
});

test("a target joint drags a body to its target", () => {
  const world = inSpace();
  const body = world.addBody({ shapes: [box(1, 1)] });
  world.addJoint({ type: "target", b: body }).target = [2, 1];
  run(world, 60);
  near(body.position, [2, 1], 0.01);
});

test("a rope that wraps bends at a corner", () => {
  const world = inSpace();
  world.addBody({ type: "static", position: [2, -1], shapes: [box(2, 1)] });
  const b = world.addBody({ position: [5, 0], velocity: [0, -3], shapes: [circle(0.1)] });
  const rope = world.addJoint({ type: "rope", b, anchor_a: [0, 0], wrap: true });
  run(world, 30);
  near(rope.bends(), [3, -0.5], 0.03);
});

test("a cord carries its load until it is cut", () => {
  const world = onEarth();
  const lamp = world.addBody({ position: [0, -2], mass: 5 });
  const cord = world.addCord({ anchor_a: [0, 0], b: lamp, links: 8, thickness: 0.05 });
  run(world, 20);
  const mass = cord.links().reduce((sum, link) => sum + link.mass, 5);
  near(cord.tension, 10 * mass, 1);
  near([cord.linkLength, cord.hinges().length, cord.strands()[0].at(-1)], [0.25, 9, 0, -2], 0.01);
  same([cord.ties()[1].a, cord.definition().b], [lamp, lamp]);

  world.slice([-1, -1.1], [1, -1.1]);
  const parted = run(world, 30).find((event) => event.type === "cord_parted");
  same([parted.cord, cord.isWhole, cord.strands(0.5).length], [cord, false, 2]);
  near(lamp.velocity[1], -5, 0.05);
  cord.remove();
  same(world.bodies(), [lamp]);
});

test("a track is as long as the loop around its wheels", () => {
  const world = inSpace();
  const wheels = [0, 4].map((x) => world.addBody({ type: "static", position: [x, 0], shapes: [circle(1)] }));
  const track = world.addTrack({ wheels, links: 30, thickness: 0.1 });
  near(30 * track.linkLength, 2 * 4 + 2 * Math.PI * 1.05, 0.15);
  assert.deepEqual([track.links().length, track.hinges().length, track.isClosed], [30, 30, true]);
  same(track.definition().wheels, wheels);
  track.remove();
  same(world.bodies(), wheels);
});
