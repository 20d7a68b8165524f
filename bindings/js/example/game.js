// The rules of a slicing game: fruit is thrown up, each cut scores, and a missed fruit or a cut bomb costs a life.

import { World } from "stun2d";

/** @import { Body, ShapeDefinition, Vec2 } from "stun2d" */

/** The view is so many metres high, with the origin in the middle of its lower edge. */
export const HEIGHT = 12;

/** A body's tag is its index here. The pieces of a body keep its tag, and so its colours. */
export const KINDS = /** @type {{ fill: string, stroke: string, shape: ShapeDefinition }[]} */ ([
  { fill: "#15161a", stroke: "#ff5544", shape: { type: "circle", radius: 0.55 } },
  { fill: "#ef5d60", stroke: "#5fb04f", shape: { type: "ellipse", size: [2.4, 1.8] } },
  { fill: "#ffa630", stroke: "#ffd9a0", shape: { type: "circle", radius: 0.75 } },
  { fill: "#ffe45e", stroke: "#fff6c2", shape: { type: "ellipse", size: [1.6, 1.1] } },
  {
    fill: "#9b6bd6",
    stroke: "#dcc8f7",
    shape: {
      type: "capsule",
      points: [
        [-0.6, 0],
        [0.6, 0],
      ],
      radius: 0.45,
    },
  },
]);
const BOMB = 0n;

/** The speed at which the pieces of a cut move apart, in m/s. */
const PARTING_SPEED = 1.5;

export class Game {
  world = new World({ gravity: [0, -8] });
  score = 0;
  lives = 3;
  /** The fruit that has not been cut. @type {Set<Body>} */
  #whole = new Set();
  #stepsToThrow = 30;
  #random;

  /** @param {() => number} random Gives numbers from 0 to 1. */
  constructor(random = Math.random) {
    this.#random = random;
    this.world.bounds = { min: [-20, -3], max: [20, 40] };
  }

  get isOver() {
    return this.lives <= 0;
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.world.advance(seconds, {
      beforeStep: () => {
        if (!this.isOver && --this.#stepsToThrow === 0) this.#throwSome();
      },
      onEvent: (event) => {
        if (event.type === "removed" && this.#whole.delete(event.body)) this.#loseLife();
      },
    });
  }

  /**
   * Cuts along the blade's path. A body is cut once the path has gone right across it.
   * @param {Vec2[]} path
   * @returns {boolean} Whether anything was cut.
   */
  swipe(path) {
    if (this.isOver) return false;
    const splits = this.world.slicePath(path);
    for (const { body, bodyTag, pieces } of splits) {
      const bodies = pieces.map((piece) => piece.body);
      if (bodyTag === BOMB) {
        this.#blowUp(bodies);
      } else {
        this.score += this.#whole.delete(body) ? 10 : 1;
        pushApart(bodies);
      }
    }
    return splits.length > 0;
  }

  #throwSome() {
    const between = (/** @type {number} */ low, /** @type {number} */ high) => low + (high - low) * this.#random();
    const count = 1 + Math.floor(between(0, Math.min(4, 1 + this.score / 40)));
    for (let index = 0; index < count; index++) {
      // Bombs come once the player has scored.
      const tag = Math.floor(between(this.score > 0 ? 0 : 1, KINDS.length));
      const x = 2.5 * (index - (count - 1) / 2) + between(-1, 1);
      const body = this.world.addBody({
        tag,
        position: [x, -1.5],
        velocity: [between(-1, 1) - x / 3, between(11, 13.5)],
        angular_velocity: between(-3, 3),
        shapes: [{ ...KINDS[tag].shape, restitution: 0.4 }],
      });
      if (body.tag !== BOMB) this.#whole.add(body);
    }
    this.#stepsToThrow = Math.round(between(90, 150));
  }

  /** @param {Body[]} pieces */
  #blowUp(pieces) {
    const { center } = pieces[0];
    for (const piece of pieces) piece.remove();
    this.world.explode({ center, radius: 8, impulse: 10 });
    // The blast may throw fruit out of reach, which costs nothing more.
    this.#whole.clear();
    this.#loseLife();
  }

  #loseLife() {
    if (!this.isOver) this.lives--;
  }
}

/** @param {Body[]} pieces */
function pushApart(pieces) {
  const [x, y] = [0, 1].map((axis) => pieces.reduce((sum, piece) => sum + piece.center[axis], 0) / pieces.length);
  for (const piece of pieces) {
    const angle = Math.atan2(piece.center[1] - y, piece.center[0] - x);
    const impulse = piece.mass * PARTING_SPEED;
    piece.applyImpulse([impulse * Math.cos(angle), impulse * Math.sin(angle)]);
  }
}
