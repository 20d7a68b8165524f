// Lists that cross as one array of 32-bit words, and can be read as typed arrays or as objects.

import type { Link } from "./link.js";
import type { Collider } from "./results.js";
import type { Vec2 } from "./values.js";

/** @internal Reads a copy of the facade's records. A place is a number of words from the start. */
export class Words {
  readonly words: Uint32Array;
  readonly #floats: Float32Array;
  readonly #bits: BigUint64Array;

  constructor(words: Uint32Array) {
    this.words = words;
    this.#floats = new Float32Array(words.buffer);
    this.#bits = new BigUint64Array(words.buffer);
  }

  integer(place: number): number {
    return this.words[place] as number;
  }

  float(place: number): number {
    return this.#floats[place] as number;
  }

  bits(place: number): bigint {
    return this.#bits[place / 2] as bigint;
  }

  vector(place: number): Vec2 {
    return [this.float(place), this.float(place + 1)];
  }

  collider(link: Link, place: number): Collider {
    return {
      body: link.handle("body", this.bits(place + SUBJECT.id)),
      bodyTag: this.bits(place + SUBJECT.tag),
      shape: link.handle("shape", this.bits(place + SUBJECT.shape)),
      shapeTag: this.bits(place + SUBJECT.shapeTag),
    };
  }
}

/** @internal The places in the facade's `Subject`. */
export const SUBJECT = { id: 0, tag: 2, shape: 4, shapeTag: 6, size: 8 };

interface ColumnType<Column> {
  new (buffer: ArrayBuffer): Column;
  readonly BYTES_PER_ELEMENT: number;
}

/**
 * A list that makes an object only for the items that are asked for. Its typed arrays have one field of every item, and
 * are made on first use. It is a copy, so it stays as it is whatever the world does next.
 */
export abstract class Records<Item> implements Iterable<Item> {
  /** The number of items. */
  readonly length: number;
  /** @internal */
  protected readonly data: Words;
  readonly #size: number;
  readonly #columns = new Map<number, unknown>();

  /** @internal `size` is the words in a record. */
  constructor(words: Uint32Array, size: number) {
    this.length = words.length / size;
    this.data = new Words(words);
    this.#size = size;
  }

  /** @internal */
  protected abstract item(start: number): Item;

  /** The item at an index, as an array's `at` gives it. */
  at(index: number): Item | undefined {
    const row = index < 0 ? index + this.length : index;
    return Number.isInteger(row) && row >= 0 && row < this.length ? this.item(row * this.#size) : undefined;
  }

  /** Each item, in order. */
  *[Symbol.iterator](): Generator<Item, void> {
    for (let row = 0; row < this.length; row++) yield this.item(row * this.#size);
  }

  /** @internal The value at each of `places`, from every record. */
  protected column<Column>(Type: ColumnType<Column>, ...places: [number, ...number[]]): Column {
    if (!this.#columns.has(places[0])) {
      const width = Type.BYTES_PER_ELEMENT / 4;
      const column = new Uint32Array(this.length * places.length * width);
      for (let start = 0, next = 0; next < column.length; start += this.#size) {
        for (const place of places) {
          for (let word = 0; word < width; word++) column[next++] = this.data.integer(start + place + word);
        }
      }
      this.#columns.set(places[0], new Type(column.buffer));
    }
    return this.#columns.get(places[0]) as Column;
  }
}
