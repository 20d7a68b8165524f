// Starts the engine's wasm module, and reads its tables.

import type { Role } from "./drawing.js";
import type { Removal, WorldEvent } from "./events.js";
import { compile } from "./files.js";
import start, { tables as readTables } from "./generated/core.js";
import type { Thing } from "./handle.js";

/** What a call takes in one place. */
export interface Parameter {
  readonly name: string;
  readonly kind: "bool" | "number" | "integer" | "vector" | "bytes" | "json" | Thing;
}

/** One line of the table of calls. */
export interface Call {
  readonly number: number;
  readonly parameters: readonly Parameter[];
}

interface Tables {
  calls: { name: string; parameters: Parameter[] }[];
  events: { name: WorldEvent["type"]; subjects: { name: string; kind: Thing }[]; fields: string[] }[];
  removals: Removal[];
  roles: Role[];
  background: [red: number, green: number, blue: number, opacity: number];
  simulationVersion: number;
}

const module = await compile(new URL("./core.wasm", import.meta.url));

export const memory: WebAssembly.Memory = (await start({ module_or_path: module })).memory;

export const tables: Tables = JSON.parse(readTables());

/** Results and hashes change only when this number changes, so peers should compare it before they play. */
export const SIMULATION_VERSION: number = tables.simulationVersion;

export function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Every call, under a name such as `body.apply_force`. */
export const CALLS: ReadonlyMap<string, Call> = new Map(
  tables.calls.map(({ name, parameters }, number) => [
    name,
    { number, parameters: parameters.map(({ name, kind }) => ({ name: camelCase(name), kind })) },
  ]),
);
