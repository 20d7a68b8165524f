// Runs the JavaScript of the README and the manual. A line that logs must print what its comment begins with.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { format } from "node:util";
import { CAVE } from "./maps.js";
import { codeBlocks } from "./pages.js";

// It is beside the tests, so that a program there finds the package.
const folder = mkdtempSync(`${import.meta.dirname}/manual-`);
after(() => rmSync(folder, { recursive: true }));
process.chdir(folder);
mkdirSync("maps");
for (const [path, text] of Object.entries(CAVE)) writeFileSync(path, text);

const programs = ["README.md", "docs/javascript.md"].flatMap((page) =>
  codeBlocks(page, "js", "javascript").map((code, index) => ({ name: `program ${index + 1} of ${page}`, code })),
);
assert.ok(programs.length > 0);

for (const [index, { name, code }] of programs.entries()) {
  test(`${name} prints what it says`, async (t) => {
    const log = t.mock.method(console, "log", () => {});
    writeFileSync(`${index}.js`, code);
    await import(`${folder}/${index}.js`);
    const printed = log.mock.calls.map((call) => format(...call.arguments));
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ ([^:\n]*)/g)].map(([, text]) => text);
    assert.deepEqual(printed, promised);
  });
}
