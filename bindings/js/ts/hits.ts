// The hits of many rays.

import type { Link } from "./link.js";
import { Records, SUBJECT } from "./records.js";
import type { CastHit } from "./results.js";

/** The places in the facade's `Hit`, which begins with a `Subject`. */
const HIT = { point: 8, normal: 10, fraction: 12, distance: 13, materialId: 14, isHit: 15, size: 16 };

/** An item for each ray of {@link World.castRays}, which is `null` for a miss. */
export class Hits extends Records<CastHit | null> {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link, words: Uint32Array) {
    super(words, HIT.size);
    this.#link = link;
  }

  /** 1 for a hit, and 0 for a miss. */
  get isHit(): Uint32Array {
    return this.column(Uint32Array, HIT.isHit);
  }

  /** The share of each ray that is free, which is 1 for a miss. */
  get fractions(): Float32Array {
    return this.column(Float32Array, HIT.fraction);
  }

  /** The length of each ray that is free. */
  get distances(): Float32Array {
    return this.column(Float32Array, HIT.distance);
  }

  /** The x and y of each hit, or of the ray's end. */
  get points(): Float32Array {
    return this.column(Float32Array, HIT.point, HIT.point + 1);
  }

  /** The x and y of each unit normal, which is zero for a miss. */
  get normals(): Float32Array {
    return this.column(Float32Array, HIT.normal, HIT.normal + 1);
  }

  /** The material id of each surface. */
  get materialIds(): Uint32Array {
    return this.column(Uint32Array, HIT.materialId);
  }

  /** The id of each body, or 0. */
  get bodyIds(): BigUint64Array {
    return this.column(BigUint64Array, SUBJECT.id);
  }

  /** The tag of each body. */
  get bodyTags(): BigUint64Array {
    return this.column(BigUint64Array, SUBJECT.tag);
  }

  /** The id of each shape, or 0. */
  get shapeIds(): BigUint64Array {
    return this.column(BigUint64Array, SUBJECT.shape);
  }

  /** The tag of each shape. */
  get shapeTags(): BigUint64Array {
    return this.column(BigUint64Array, SUBJECT.shapeTag);
  }

  /** @internal */
  protected item(start: number): CastHit | null {
    const { data } = this;
    if (!data.integer(start + HIT.isHit)) return null;
    return {
      ...data.collider(this.#link, start),
      point: data.vector(start + HIT.point),
      normal: data.vector(start + HIT.normal),
      fraction: data.float(start + HIT.fraction),
      distance: data.float(start + HIT.distance),
      materialId: data.integer(start + HIT.materialId),
    };
  }
}
