// Shows the slicing game on a canvas, and turns the swipes of a mouse or a finger into cuts.

import { CanvasView } from "stun2d";
import { Game, HEIGHT, KINDS } from "./game.js";

/** @import { Vec2 } from "stun2d" */

/** A blade is the path of a pointer in the last so many milliseconds, through at most so many points. */
const BLADE = { time: 400, points: 500 };

const element = (/** @type {string} */ query) => /** @type {HTMLElement} */ (document.querySelector(query));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const view = new CanvasView(canvas, { center: [0, HEIGHT / 2], height: HEIGHT });

let game = new Game();
/** The path of each pointer that is down. @type {Map<number, { point: Vec2, time: number, hasCut?: boolean }[]>} */
const blades = new Map();

canvas.addEventListener("pointerdown", (event) => {
  if (game.isOver) {
    game.world.free();
    game = new Game();
  }
  element("#notice").textContent = "";
  canvas.setPointerCapture(event.pointerId);
  blades.set(event.pointerId, [{ point: view.toWorld(event), time: performance.now() }]);
});

canvas.addEventListener("pointermove", (event) => {
  const blade = blades.get(event.pointerId);
  if (!blade) return;
  const path = blade.filter(({ hasCut }) => !hasCut).map(({ point }) => point);
  const point = view.toWorld(event);
  // The part of a blade that has made a cut is blunt, or it would cut the moving pieces again and again.
  if (game.swipe([...path.slice(-BLADE.points), point])) for (const part of blade) part.hasCut = true;
  blade.push({ point, time: performance.now() });
});

canvas.addEventListener("lostpointercapture", (event) => blades.delete(event.pointerId));

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  view.draw(game.world, {
    blend: game.world.blend,
    background: "#23303d",
    style: (figure) => (figure.role === "dynamic" ? KINDS[Number(figure.tag)] : null),
  });

  const { context } = view;
  context.setTransform(view.transform);
  Object.assign(context, { strokeStyle: "#ffffffc0", lineWidth: 0.06, lineCap: "round", lineJoin: "round" });
  for (const blade of blades.values()) {
    while (blade.length > 1 && blade[0].time < performance.now() - BLADE.time) blade.shift();
    context.beginPath();
    for (const { point } of blade) context.lineTo(...point);
    context.stroke();
  }

  element("#score").textContent = String(game.score);
  element("#lives").textContent = String(game.lives);
  if (game.isOver) element("#notice").textContent = "Game over. Tap to play again.";
}

let lastTime = performance.now();

/** @param {number} time */
function frame(time) {
  game.advance(Math.max(0, time - lastTime) / 1000);
  lastTime = time;
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
