// The package's one exception, and the wording of complaints about values.

/**
 * Why a call was refused.
 *
 * - `invalid`: a value is of the wrong type or out of range, or the world cannot take the call now.
 * - `stale`: a handle names something that has been removed.
 * - `snapshot`: a snapshot is damaged or too new.
 * - `scene`: a scene or a level cannot be read, or its script cannot go on.
 */
export type ErrorKind = "invalid" | "stale" | "snapshot" | "scene";

/** What a refused call throws. The message names the value and the remedy. */
export class Stun2dError extends Error {
  override readonly name = "Stun2dError";
  /** Why the call was refused. */
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** The error for a value that is not what is `wanted`. */
export function wrong(name: string, value: unknown, wanted: string): Stun2dError {
  return new Stun2dError("invalid", `${name} is ${describe(value)}; give ${wanted}`);
}

/** The most items or letters of a value that a message shows. */
const SHOWN = { items: 4, letters: 40 };

function describe(value: unknown): string {
  if (!Array.isArray(value)) return describeItem(value);
  const items = Array.from(value.slice(0, SHOWN.items), describeItem);
  return `[${items.join(", ")}${value.length > SHOWN.items ? ", …" : ""}]`;
}

function describeItem(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, SHOWN.letters));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const type = value.constructor?.name ?? "Object";
  return `${/^[AEIO]/.test(type) ? "an" : "a"} ${type}`;
}
