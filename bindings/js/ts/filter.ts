// Says which shapes a query or a cut sees.

import type { Body } from "./body.js";
import type { BodyType } from "./generated/definitions.js";
import { type Bits, checkOptions } from "./values.js";

/** Which shapes a query or a cut sees. By default it sees every solid shape, and no sensor. */
export interface QueryFilter {
  /** Only shapes whose category has one of these bits. */
  mask?: Bits;
  /** Whether it sees sensors. */
  sensors?: boolean;
  /** Whether it sees shapes that are not sensors. */
  solids?: boolean;
  /** Only shapes on bodies of these types. */
  bodyTypes?: readonly BodyType[];
  /** Leaves out one body, such as the body that casts the ray. */
  without?: Body;
}

/** The filter of a query that is made with a shape. */
export interface ProbeFilter extends QueryFilter {
  /** How far that shape is turned. */
  angle?: number;
}

const KEYS = ["mask", "sensors", "solids", "bodyTypes", "without"] as const;

/** @internal A filter with the keys that the engine reads. */
export function filterKeys(filter: QueryFilter | undefined): object | null {
  if (filter === undefined) return null;
  const { bodyTypes, ...others } = checkOptions("filter", filter, KEYS);
  return "bodyTypes" in filter ? { ...others, body_types: bodyTypes } : others;
}

/** @internal */
export function probeKeys(filter: ProbeFilter = {}): { angle: number; keys: object | null } {
  const { angle = 0, ...others } = checkOptions("filter", filter, [...KEYS, "angle"]);
  return { angle, keys: filterKeys(others) };
}
