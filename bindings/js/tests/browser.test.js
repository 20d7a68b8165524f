// Plays the example in headless Chromium: from a script tag, from Vite's dev server, and bundled by Vite.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { near } from "./helpers.js";
import { CAVE } from "./maps.js";
import { codeBlocks } from "./pages.js";

const GAME = join(import.meta.dirname, "..");
const PACKAGE = `${GAME}/node_modules/stun2d`;
const LOOPBACK = "127.0.0.1";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const SCREEN = { width: 800, height: 600 };

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** Serves what `read` gives for each path until the test ends, and returns the server's URL. */
async function serve(t, read) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    try {
      const body = await read(path);
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/html" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, LOOPBACK), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://${LOOPBACK}:${server.address().port}`;
}

/** A site with an empty page, the package in `/dist`, the example, and more files. */
const site = (files) => (path) =>
  ({ "/": "<!doctype html>", ...files })[path] ?? readFile(join(path.startsWith("/dist") ? PACKAGE : GAME, path));

/** A page whose frames come only from `nextFrames`, and whose random numbers are all one half. */
async function open(t, url, options) {
  const page = await browser.newPage({ viewport: SCREEN, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(() => {
    let now = 0;
    Math.random = () => 0.5;
    performance.now = () => now;
    window.requestAnimationFrame = (frame) => Object.assign(window, { frame });
    window.nextFrames = (seconds) => {
      for (let count = 0; count < 20 * seconds; count++) {
        now += 50;
        window.frame(now);
      }
    };
  });
  await page.goto(url);
  return page;
}

async function play(page, seconds) {
  await page.waitForFunction(() => window.frame, null, { polling: 20 });
  await page.evaluate((seconds) => nextFrames(seconds), seconds);
}

const pixelAt = (page, x, y) =>
  page.evaluate(
    ([x, y]) => [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data],
    [x, y],
  );

/** The first fruit is thrown straight up from y = −1.5 at 12.25 m/s, after 0.5 s. The view has 50 pixels a metre. */
const LEMON = { seconds: 2, x: 400, y: 600 - 50 * (-1.5 + 12.25 * 1.5 - 4 * 1.5 ** 2), colour: [255, 228, 94, 255] };

async function swipeWithMouse(page, [from, to]) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
}

async function swipeWithFinger(page, [from, to]) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const point of [LEMON, to]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: point.x, y: point.y }] });
  }
  // The browser sends the moves of a finger on with its next frame, or before the finger is lifted.
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function assertSlices(page, swipe, picture) {
  await play(page, LEMON.seconds);
  assert.deepEqual(await pixelAt(page, LEMON.x, LEMON.y), LEMON.colour);
  await swipe(
    page,
    [-1, 1].map((side) => ({ x: LEMON.x + 40 * side, y: LEMON.y + 120 * side })),
  );
  await play(page, 0.25);
  assert.equal(await page.textContent("#score"), "10");
  // The halves have moved apart.
  assert.notDeepEqual(await pixelAt(page, LEMON.x, LEMON.y + 10), LEMON.colour);
  if (process.env.STUN2D_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.STUN2D_SCREENSHOTS}/${picture}.png` });
}

test("from a script tag, a mouse slices fruit, misses end the game, and a click starts it again", async (t) => {
  const page = await open(t, `${await serve(t, site())}/example/index.html`);
  await assertSlices(page, swipeWithMouse, "script-tag");
  await page.mouse.up();
  await play(page, 10);
  assert.deepEqual(await page.locator("output, #notice").allTextContents(), [
    "10",
    "0",
    "Game over. Tap to play again.",
  ]);
  await page.mouse.click(10, 300);
  await play(page, 0.05);
  assert.deepEqual(await page.locator("output").allTextContents(), ["0", "3"]);
});

test("bundled by Vite, a finger slices fruit", async (t) => {
  await vite.build({ root: `${GAME}/example`, logLevel: "warn" });
  const url = await serve(t, (path) => readFile(join(GAME, "example/dist", path)));
  await assertSlices(await open(t, `${url}/index.html`, { hasTouch: true }), swipeWithFinger, "vite-build");
});

test("from Vite's dev server, which pre-bundles the package, a mouse slices fruit", async (t) => {
  const server = await vite.createServer({ root: GAME, logLevel: "warn", server: { host: LOOPBACK, port: 0 } });
  t.after(() => server.close());
  await server.listen();
  const page = await open(t, `${server.resolvedUrls.local[0]}example/`);
  await assertSlices(page, swipeWithMouse, "vite-dev");
  assert.ok("stun2d" in server.environments.client.depsOptimizer.metadata.optimized);
});

test("the manual's page drops a ball on a canvas", async (t) => {
  const [html] = codeBlocks("docs/javascript.md", "html");
  const page = await open(t, await serve(t, site({ "/": html })));
  await play(page, 0.05);
  const background = await pixelAt(page, 5, 5);
  // The view has 40 pixels a metre, with y = 4 in its middle, and the ball comes to rest around y = 1.
  assert.deepEqual(await pixelAt(page, 195, 315), background);
  await page.click("canvas", { position: { x: 200, y: 100 } });
  await play(page, 2);
  assert.notDeepEqual(await pixelAt(page, 195, 315), background);
});

test("a pointer is mapped through a canvas that CSS has moved, framed and stretched", async (t) => {
  const style = "position: fixed; left: 10px; top: 20px; border: 3px solid; padding: 7px; width: 400px; height: 100px";
  const page = await open(t, await serve(t, site({ "/": `<canvas width=200 height=100 style="${style}"></canvas>` })));
  const found = await page.evaluate(async () => {
    const { CanvasView } = await import("/dist/index.js");
    const view = new CanvasView(document.querySelector("canvas"), { center: [5, 5], height: 10 });
    const corner = { clientX: 20, clientY: 30 };
    return [view.toWorld(corner), view.toClient([15, 0]), Object.assign(view, { yDown: true }).toWorld(corner)];
  });
  near(found, [-5, 10, 420, 130, -5, 0]);
});

test("a map and its tileset are fetched", async (t) => {
  const files = Object.fromEntries(Object.entries(CAVE).map(([path, text]) => [`/${path}`, text]));
  const page = await open(t, await serve(t, site(files)));
  const { min, max } = await page.evaluate(async () => {
    const [{ World }, { importLevel }] = await Promise.all([import("/dist/index.js"), import("/dist/levels.js")]);
    return World.fromScene((await importLevel("maps/cave.tmx")).scene).body("Sol é").aabb;
  });
  near([min, max], [0, -2, 4, -1]);
});

test("a missing wasm file, a page in its place, and a browser without SIMD each give a plain message", async (t) => {
  const messageOf = (page) => page.evaluate(() => import("/dist/index.js").catch((error) => error.message));
  const withoutWasm = (path) => site()(path.replace("core.wasm", "nothing"));
  assert.match(await messageOf(await open(t, await serve(t, withoutWasm))), /cannot load .*core.wasm: .* 404; keep/);
  const withPage = site({ "/dist/core.wasm": "<!doctype html>" });
  assert.match(await messageOf(await open(t, await serve(t, withPage))), /core.wasm: what is there is not WebAssembly/);

  const old = await open(t, await serve(t, site()));
  await old.evaluate(() => {
    WebAssembly.validate = () => false;
  });
  assert.match(await messageOf(old), /needs WebAssembly with SIMD/);
});
