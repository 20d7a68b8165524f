// The link between a world's objects and its wasm side: checks arguments, makes calls and reads replies.

import { carrier } from "./carrier.js";
import { cells } from "./cells.js";
import { Stun2dError, wrong } from "./error.js";
import { type Host, Outcome } from "./generated/core.js";
import type { Handles, Thing } from "./handle.js";
import { HandleTable } from "./handle-table.js";
import { fromJson, toJson } from "./json.js";
import { HANDLE_KEYS, idToJson } from "./json-ids.js";
import { CALLS, type Call, type Parameter } from "./module.js";
import { checkBits, checkBool, checkBytes, checkNumber, checkVector } from "./values.js";

/** The class of each kind of handle. */
export type HandleClasses = { readonly [T in Thing]: new (link: Link, id: bigint) => Handles[T] };

export class Link {
  /** Whether a step is under way, and so a hook is the caller. */
  isStepping = false;
  #host: Host | null;
  readonly #classes: HandleClasses;
  readonly #tables = new Map<Thing, HandleTable>();

  constructor(host: Host, classes: HandleClasses) {
    this.#host = host;
    this.#classes = classes;
  }

  /** The wasm side, if it can take a call. */
  get host(): Host {
    if (this.#host === null) throw new Stun2dError("invalid", "the world has been freed; make a new one");
    if (this.isStepping) {
      throw new Stun2dError("invalid", "a hook cannot use its own world; read what it needs before the step");
    }
    return this.#host;
  }

  get isFreed(): boolean {
    return this.#host === null;
  }

  free(): void {
    if (this.isFreed) return;
    this.host.free();
    this.#host = null;
    this.#tables.clear();
  }

  /** The one handle for an id. */
  handle<T extends Thing>(thing: T, id: bigint): Handles[T] {
    let table = this.#tables.get(thing);
    if (!table) {
      table = new HandleTable((id) => new this.#classes[thing](this, id));
      this.#tables.set(thing, table);
    }
    if (!this.isStepping) table.tidy();
    return table.get(id) as Handles[T];
  }

  /** The id of a handle, which must be of this kind and of this world. */
  idOf(thing: Thing, name: string, value: unknown): bigint {
    if (!(value instanceof this.#classes[thing])) throw wrong(name, value, `the handle of one ${thing}`);
    if (value.link !== this) {
      throw new Stun2dError("invalid", `${name} is of another world; get its counterpart with \`world.${thing}\``);
    }
    return value.id;
  }

  /** The ids of a list of bodies. */
  idsOf(bodies: unknown): BigUint64Array {
    if (!Array.isArray(bodies)) throw wrong("bodies", bodies, "an array of bodies");
    const { body: Body } = this.#classes;
    const stray = bodies.findIndex((body) => !(body instanceof Body && body.link === this));
    if (stray >= 0) this.idOf("body", `bodies[${stray}]`, bodies[stray]);
    const ids = new BigUint64Array(bodies.length);
    for (let index = 0; index < ids.length; index++) ids[index] = bodies[index].id;
    return ids;
  }

  /** The JSON of a definition, with ids in place of its handles. */
  toJson(value: unknown, name: string): string {
    return toJson(value, name, (key, item, place) => {
      const thing = HANDLE_KEYS.get(key);
      if (!thing || item === null) return item;
      if (key !== "wheels") return idToJson(this.idOf(thing, place, item));
      if (!Array.isArray(item)) throw wrong(place, item, "an array of bodies");
      return Array.from(item, (wheel, index) => idToJson(this.idOf(thing, `${place}[${index}]`, wheel)));
    });
  }

  /** Makes a call that takes at most two plain values, and allocates nothing. The reply is in the first cell. */
  send(name: string, target: bigint, first?: unknown, second?: unknown): Outcome {
    const { number, parameters } = CALLS.get(name) as Call;
    let given = 0;
    if (parameters.length > 0) given |= this.#put(0, parameters[0] as Parameter, first);
    if (parameters.length > 1) given |= this.#put(1, parameters[1] as Parameter, second);
    cells().bits[0] = target;
    return this.host.call(number, given);
  }

  /** Makes any call, and gives its reply. An integer or an id is a bigint, and nothing is null. */
  call(name: string, target: bigint, values: readonly unknown[]): unknown {
    const { number, parameters } = CALLS.get(name) as Call;
    const texts: string[] = [];
    let bytes: Uint8Array | undefined;
    // A definition may have getters that make calls of their own, so the cells are filled after it has been read.
    parameters.forEach(({ name, kind }, index) => {
      if (values[index] === null) return;
      if (kind === "json") texts.push(this.toJson(values[index], name));
      if (kind === "bytes") bytes = checkBytes(name, values[index]);
    });
    const given = parameters.reduce((bits, parameter, index) => bits | this.#put(index, parameter, values[index]), 0);
    cells().bits[0] = target;
    return this.reply(this.host.call(number, given, texts.join("\n"), bytes));
  }

  /** The reply to the last call. It throws if that was refused. */
  reply(outcome: Outcome): unknown {
    switch (outcome) {
      case Outcome.None:
        return null;
      case Outcome.False:
      case Outcome.True:
        return outcome === Outcome.True;
      case Outcome.Number:
        return cells().doubles[0];
      case Outcome.Integer:
        return cells().bits[0];
      case Outcome.Vector:
        return [cells().floats[0], cells().floats[1]];
      default: {
        const reply: unknown = this.host.takeReply();
        return typeof reply === "string" ? fromJson(reply) : reply;
      }
    }
  }

  /** Writes a plain argument to its cell. It returns the argument's bit, or 0 if that is null. */
  #put(index: number, { name, kind }: Parameter, given: unknown): number {
    if (given === null) return 0;
    const { words, floats, bits } = cells();
    const cell = index + 1;
    if (given === carrier && kind === "number" && !Number.isNaN(carrier.number)) {
      floats[2 * cell] = carrier.number;
      return 1 << index;
    }
    const value = given === carrier ? carrier.number : given;
    switch (kind) {
      case "number":
        floats[2 * cell] = checkNumber(name, value);
        break;
      case "vector": {
        const vector = checkVector(name, value);
        floats[2 * cell] = vector[0];
        floats[2 * cell + 1] = vector[1];
        break;
      }
      case "bool":
        words[2 * cell] = checkBool(name, value) ? 1 : 0;
        break;
      case "integer": {
        const integer = checkBits(name, value);
        if (typeof integer === "bigint") {
          bits[cell] = integer;
        } else {
          words[2 * cell] = integer;
          words[2 * cell + 1] = integer / 2 ** 32;
        }
        break;
      }
      case "json":
      case "bytes":
        break;
      default:
        bits[cell] = this.idOf(kind, name, value);
    }
    return 1 << index;
  }
}
