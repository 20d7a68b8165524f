// The plain values that calls take, and the checks on them.

import { Stun2dError, wrong } from "./error.js";

/** A point or a vector, as `[x, y]`. */
export type Vec2 = readonly [x: number, y: number];

/** Takes a vector in place of a new array: an array or a typed array of two numbers. */
export type Vec2Out = { [index: number]: number };

/** 64 unsigned bits, such as a tag or a mask. Above 2⁵³ it must be a bigint. */
export type Bits = number | bigint;

/** The greatest {@link Bits}: a mask that lets everything through. */
export const ALL_BITS = 2n ** 64n - 1n;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function checkNumber(name: string, value: unknown): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw wrong(name, value, "a number");
  return value;
}

export function checkVector(name: string, value: unknown): Vec2 {
  const isPair = isList(value) && value.length === 2 && typeof value[0] === "number" && typeof value[1] === "number";
  if (!isPair || Number.isNaN(value[0]) || Number.isNaN(value[1])) throw wrong(name, value, "two numbers, as [x, y]");
  return value as unknown as Vec2;
}

export function checkBits(name: string, value: unknown): Bits {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  if (typeof value === "bigint" && value >= 0n && value <= ALL_BITS) return value;
  throw wrong(name, value, "a whole number from 0 to 2⁶⁴ − 1, as a bigint if it is above 2⁵³");
}

export function checkBool(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(name, value, "true or false");
  return value;
}

export function checkString(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrong(name, value, "a string");
  return value;
}

export function checkBlend(value: unknown): number {
  if (typeof value !== "number" || !(value >= 0 && value <= 1)) throw wrong("blend", value, "a number from 0 to 1");
  return value;
}

export function checkBytes(name: string, value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Uint8ClampedArray) return new Uint8Array(value.buffer, value.byteOffset, value.length);
  throw wrong(name, value, "a Uint8Array");
}

export function toFloats(name: string, values: unknown): Float32Array {
  if (values instanceof Float32Array) return values;
  if (!isList(values)) throw wrong(name, values, "a Float32Array, or an array of numbers");
  for (let index = 0; index < values.length; index++) {
    if (typeof values[index] !== "number") checkNumber(`${name}[${index}]`, values[index]);
  }
  return new Float32Array(values as ArrayLike<number>);
}

/** Floats that are `width` numbers for each `item`. */
export function toRows(name: string, values: unknown, width: number, item: string): Float32Array {
  const floats = toFloats(name, values);
  if (floats.length % width === 0) return floats;
  throw new Stun2dError("invalid", `${name} has ${floats.length} numbers; give ${width} for each ${item}`);
}

export function checkCallback(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") throw wrong(name, value, "a function");
}

/** Refuses what is not an object with only these keys, so that a slip of the pen does not pass as a default. */
export function checkOptions<T extends object>(name: string, value: T, keys: readonly (keyof T & string)[]): T {
  if (typeof value !== "object" || value === null || isList(value)) throw wrong(name, value, "an object");
  for (const key in value) {
    if (!keys.includes(key)) {
      throw new Stun2dError("invalid", `${name} has the unknown key \`${key}\`; the keys are ${keys.join(", ")}`);
    }
  }
  return value;
}
