// Hands a number to a large function without allocating.
//
// A JavaScript engine puts a fraction on the heap to pass it to a function that it has not inlined, and it always
// inlines only the smallest functions. A field holds a fraction in place, so a setter passes this one object instead.

export const carrier = { number: 0.5 };

/** Gives the carrier in place of a number, and any other value as it is. */
export function carry(value: unknown): unknown {
  if (typeof value !== "number") return value;
  carrier.number = value;
  return carrier;
}
