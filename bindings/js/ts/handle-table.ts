// Keeps one handle for each id of one kind, and lets go of the handles of removed things.

import type { Handle } from "./handle.js";

/** The fewest new handles between two searches for removed things. */
const BATCH = 512;

/** JavaScript keeps the target of a new `WeakRef` until the program yields, so a long loop may make only so many. */
const MAX_WEAK = 1 << 15;
const MAX_OVERFLOW = 1 << 13;

/**
 * The handle of a thing that exists is held strongly, so that it can be the key of a `WeakMap`. That of a removed thing
 * is held weakly, since an event may still name it, and a rollback may bring it back.
 */
export class HandleTable {
  readonly #make: (id: bigint) => Handle;
  readonly #strong = new Map<bigint, Handle>();
  readonly #weak = new Map<bigint, WeakRef<Handle>>();
  /** The newest of those that `#weak` had no room for, since a rollback wants the newest. */
  readonly #overflow = new Map<bigint, Handle>();
  readonly #collected = new FinalizationRegistry<bigint>((id) => {
    if (!this.#weak.get(id)?.deref()) this.#weak.delete(id);
  });
  /** What the last search found removed. It is held until the next, for the events that are on their way. */
  #removed = new Set<bigint>();
  #searchAt = BATCH;

  constructor(make: (id: bigint) => Handle) {
    this.#make = make;
  }

  get(id: bigint): Handle {
    let handle = this.#strong.get(id);
    if (!handle) {
      handle = this.#weak.get(id)?.deref() ?? this.#overflow.get(id) ?? this.#make(id);
      this.#strong.set(id, handle);
    }
    return handle;
  }

  /** Searches for removed things, if enough handles have been made to pay for it. */
  tidy(): void {
    if (this.#strong.size < this.#searchAt) return;
    const removed = new Set<bigint>();
    for (const [id, handle] of this.#strong) {
      if (handle.exists) continue;
      if (this.#removed.has(id)) this.#weaken(handle);
      else removed.add(id);
    }
    for (const id of this.#overflow.keys()) {
      if (this.#overflow.size <= MAX_OVERFLOW) break;
      this.#overflow.delete(id);
    }
    this.#removed = removed;
    this.#searchAt = this.#strong.size + Math.max(BATCH, this.#strong.size - removed.size);
  }

  #weaken(handle: Handle): void {
    this.#strong.delete(handle.id);
    if (this.#weak.get(handle.id)?.deref()) return;
    if (this.#weak.size >= MAX_WEAK) {
      this.#overflow.delete(handle.id);
      this.#overflow.set(handle.id, handle);
      return;
    }
    this.#weak.set(handle.id, new WeakRef(handle));
    this.#collected.register(handle, handle.id);
  }
}
