// Turns ids into their form in JSON, and that form into handles.

import type { Handles, Thing } from "./handle.js";
import type { Link } from "./link.js";

export type JsonId = [index: number, generation: number];

/** The keys of definitions and filters that hold a handle. `wheels` holds a list of them. */
export const HANDLE_KEYS: ReadonlyMap<string, Thing> = new Map([
  ["a", "body"],
  ["b", "body"],
  ["wheels", "body"],
  ["without", "body"],
  ["joint_a", "joint"],
  ["joint_b", "joint"],
]);

export function idToJson(id: bigint): JsonId {
  return [Number(BigInt.asUintN(32, id)), Number(id >> 32n)];
}

export function idFromJson([index, generation]: JsonId): bigint {
  return (BigInt(generation) << 32n) | BigInt(index);
}

export function handleFromJson<T extends Thing>(link: Link, thing: T, id: JsonId): Handles[T] {
  return link.handle(thing, idFromJson(id));
}

/** Puts handles in place of the ids in the definition of a joint, a cord or a track. */
export function withHandles<Definition>(link: Link, json: Record<string, unknown>): Definition {
  for (const [key, thing] of HANDLE_KEYS) {
    const toHandle = (id: unknown) => handleFromJson(link, thing, id as JsonId);
    if (json[key]) json[key] = key === "wheels" ? (json[key] as JsonId[]).map(toHandle) : toHandle(json[key]);
  }
  return json as Definition;
}
