// The rules of the slicing game. `browser.test.js` plays it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../example/game.js";

/** Waits for the next throw, and cuts it. */
function cutNext(game) {
  const isNew = (body) => body.y < -1 && body.velocity[1] > 0;
  while (!game.world.bodies().some(isNew)) game.advance(1 / 60);
  const { x, y } = game.world.bodies().find(isNew);
  return game.swipe([
    [x, y - 2],
    [x, y + 2],
  ]);
}

test("a cut fruit scores, and a cut bomb costs a life", () => {
  // The lowest random number throws a melon at first, and a bomb once the player has scored.
  const game = new Game(() => 0);
  assert.deepEqual([cutNext(game), game.score, game.lives], [true, 10, 3]);
  for (let step = 0; step < 30; step++) game.advance(1 / 60);
  assert.deepEqual([cutNext(game), game.score, game.lives], [true, 10, 2]);
});
