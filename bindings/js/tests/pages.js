// Finds the code in the README and the manual.

import { readFileSync } from "node:fs";
import { CHECKOUT } from "./helpers.js";

/** The text of each code block of a page that is in one of the languages. */
export function codeBlocks(page, ...languages) {
  const blocks = readFileSync(`${CHECKOUT}/${page}`, "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms);
  return [...blocks].filter(([, language]) => languages.includes(language)).map(([, , code]) => code);
}
