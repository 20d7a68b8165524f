// What a world and its handles have in common: a way to make a call for each type of reply.

import { cells } from "./cells.js";
import { wrong } from "./error.js";
import { Outcome } from "./generated/core.js";
import type { Handles, Thing } from "./handle.js";
import type { Link } from "./link.js";
import { toResult } from "./results.js";
import type { Vec2, Vec2Out } from "./values.js";

/** A world, or a handle of something in it. */
export abstract class Callee {
  readonly #link: Link;
  readonly #target: bigint;

  /** @internal */
  constructor(link: Link, target: bigint) {
    this.#link = link;
    this.#target = target;
  }

  /** @internal The link of a value that must be a world, which is the callee that has no id. */
  static linkOfWorld(name: string, value: unknown): Link {
    if (!(value instanceof Callee) || "id" in value) throw wrong(name, value, "a World");
    return value.#link;
  }

  /** The name of its class. */
  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  }

  /** @internal */
  get link(): Link {
    return this.#link;
  }

  /** @internal Makes a call that takes at most two plain values. This and all down to `vector` allocate nothing. */
  protected send(name: string, first?: unknown, second?: unknown): Outcome {
    const outcome = this.#link.send(name, this.#target, first, second);
    if (outcome === Outcome.Refused) this.#link.reply(outcome);
    return outcome;
  }

  /** @internal */
  protected bool(name: string): boolean {
    return this.send(name) === Outcome.True;
  }

  /** @internal It is split from `doubles` to be small enough to be inlined; see `carrier.ts`. */
  protected number(name: string): number {
    return this.doubles(name)[0] as number;
  }

  /** @internal */
  private doubles(name: string): Float64Array {
    this.send(name);
    return cells().doubles;
  }

  /** @internal */
  protected integer(name: string): number {
    this.send(name);
    const { words } = cells();
    return (words[0] as number) + (words[1] as number) * 2 ** 32;
  }

  /** @internal */
  protected vector<Out extends Vec2Out>(name: string, out: Out, argument?: Vec2): Out {
    if (typeof out !== "object" || out === null) throw wrong("out", out, "an array for two numbers");
    this.send(name, argument);
    const { floats } = cells();
    out[0] = floats[0] as number;
    out[1] = floats[1] as number;
    return out;
  }

  /** @internal Makes a call that takes nothing, and gives its reply. */
  protected read<Reply>(name: string): Reply {
    return this.#link.reply(this.send(name)) as Reply;
  }

  /** @internal Makes any call, and gives its reply. */
  protected call<Reply = void>(name: string, ...values: unknown[]): Reply {
    return this.#link.call(name, this.#target, values) as Reply;
  }

  /** @internal Makes a call whose reply is one of the types in `results.ts`. */
  protected result<Result>(name: string, ...values: unknown[]): Result {
    return toResult(this.#link, this.call(name, ...values)) as Result;
  }

  /** @internal */
  protected one<T extends Thing>(thing: T, name: string, ...values: unknown[]): Handles[T] {
    return this.#link.handle(thing, this.call(name, ...values));
  }

  /** @internal */
  protected oneOrNull<T extends Thing>(thing: T, name: string, ...values: unknown[]): Handles[T] | null {
    const id = this.call<bigint | null>(name, ...values);
    return id === null ? null : this.#link.handle(thing, id);
  }

  /** @internal */
  protected many<T extends Thing>(thing: T, name: string, ...values: unknown[]): Handles[T][] {
    const ids = this.call<BigUint64Array | null>(name, ...values);
    return Array.from(ids ?? [], (id) => this.#link.handle(thing, id));
  }
}
