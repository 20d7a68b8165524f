// Reads and writes JSON without the losses of the built-in functions, which round 64-bit integers, write NaN as null,
// and leave out what is undefined.

import { Stun2dError, wrong } from "./error.js";
import { isList } from "./values.js";

/** JSON has no infinity. For a limit, a cap or a strength, the greatest 32-bit float acts the same. */
export const GREATEST_FLOAT = 3.4028235e38;
const MAY_BE_INFINITE = /(limit\[[01]\]|motor\.max|(max|break|push|crush)_(force|torque))$/;

/** The engine reads no deeper, and an object that contains itself ends here. */
const MAX_DEPTH = 100;

/** Gives what to write for the value under a key of an object. */
export type Replacer = (key: string, value: unknown, place: string) => unknown;

/** Writes one line of JSON. `place` is the value's name in messages. */
export function toJson(value: unknown, place: string, replace?: Replacer, depth = 0): string {
  if (typeof value === "number") return numberToJson(value, place);
  if (typeof value === "bigint") return String(value);
  if (value === null || typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  if (value === undefined) throw wrong(place, value, "a value, or leave the key out to get its default");
  if (depth > MAX_DEPTH) throw new Stun2dError("invalid", `${place.slice(0, 60)}… is nested too deeply`);

  const parts: string[] = [];
  if (isList(value)) {
    for (let index = 0; index < value.length; index++) {
      parts.push(toJson(value[index], `${place}[${index}]`, replace, depth + 1));
    }
    return `[${parts.join()}]`;
  }
  if (Object.prototype.toString.call(value) !== "[object Object]") throw wrong(place, value, "plain data");
  for (const [key, item] of Object.entries(value)) {
    const inner = `${place}.${key}`;
    parts.push(
      `${JSON.stringify(key)}:${toJson(replace ? replace(key, item, inner) : item, inner, replace, depth + 1)}`,
    );
  }
  return `{${parts.join()}}`;
}

/** The text of a scene, which may be that already. */
export function sceneText(scene: unknown): string {
  if (typeof scene === "string") return scene;
  if (typeof scene !== "object" || isList(scene)) throw wrong("scene", scene, "an object, or the text of a scene file");
  return toJson(scene, "scene");
}

function numberToJson(value: number, place: string): string {
  if (!Number.isFinite(value)) {
    if (Number.isNaN(value) || !MAY_BE_INFINITE.test(place)) throw wrong(place, value, "a finite number");
    return String(Math.sign(value) * GREATEST_FLOAT);
  }
  if (value > Number.MAX_SAFE_INTEGER && /(?<!properties.*)\.(tag|category|mask|seed)$/.test(place)) {
    throw wrong(place, value, "a bigint, since a number above 2⁵³ has lost bits");
  }
  return Object.is(value, -0) ? "-0" : String(value);
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\deE]*/g;

/** Reads JSON that the engine wrote. An integer that a number cannot hold becomes a bigint. */
export function fromJson<T>(text: string): T {
  if (!/(?<![.\d])\d{16}/.test(text)) return JSON.parse(text);
  let mark = "bigint:";
  while (text.includes(mark)) mark += ":";
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}
