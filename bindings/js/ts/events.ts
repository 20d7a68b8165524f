// What a step reports.

import type { Body } from "./body.js";
import type { Water } from "./fluids.js";
import type { Joint } from "./joint.js";
import type { Link } from "./link.js";
import type { Liquid } from "./liquid.js";
import { camelCase, tables } from "./module.js";
import type { Cord } from "./parts.js";
import { Records, SUBJECT } from "./records.js";
import type { Collider, TaggedBody } from "./results.js";
import type { Vec2 } from "./values.js";

/** Why the engine removed a body. */
export type Removal = "out_of_bounds" | "non_finite" | "carved_away";

/** Where two shapes meet, and the unit normal from `a` to `b`. */
type Meeting = { point: Vec2; normal: Vec2 };
/** The speed of approach, the impulse along the normal, and the material ids of `a` and `b`. */
type Impact = { speed: number; impulse: number; materialIds: [number, number] };
/** The middle of the liquid that fell into water, and its area. */
type Inflow = { point: Vec2; area: number };

/**
 * Something that happened in the last step. What it is about may be gone by now, so each handle comes with its tag.
 * Contacts and hits are reported only if one of the two shapes has `events`. Later releases may add types.
 */
export type WorldEvent =
  | ({ type: "contact_begin"; a: Collider; b: Collider } & Meeting)
  | { type: "contact_end"; a: Collider; b: Collider }
  | ({ type: "hit"; a: Collider; b: Collider } & Meeting & Impact)
  | { type: "sensor_begin" | "sensor_end"; sensor: Collider; visitor: Collider }
  | ({ type: "water_enter" | "water_exit"; water: Water; waterTag: bigint; speed: number } & TaggedBody)
  | ({ type: "split"; piece: Body; pieceTag: bigint } & TaggedBody)
  | ({ type: "removed"; reason: Removal } & TaggedBody)
  | { type: "joint_broken" | "joint_removed"; joint: Joint; jointTag: bigint }
  | { type: "cord_parted"; cord: Cord; cordTag: bigint; point: Vec2 }
  | ({ type: "liquid_joined"; liquid: Liquid; liquidTag: bigint; water: Water; waterTag: bigint } & Inflow);

/** An event of a scene, with names in place of handles. A `ray` is the result of a script's action. */
export type NamedEvent =
  | ({ type: "contact_begin"; a: string; b: string } & Meeting)
  | { type: "contact_end"; a: string; b: string }
  | ({ type: "hit"; a: string; b: string; materialIds?: [number, number] } & Meeting & Omit<Impact, "materialIds">)
  | { type: "sensor_begin" | "sensor_end"; sensor: string; body: string }
  | { type: "water_enter" | "water_exit"; water: string; body: string; speed: number }
  | { type: "ray"; body: string; point: Vec2; normal: Vec2; distance: number; materialId?: number }
  | { type: "ray"; body: null }
  | { type: "split"; body: string; pieces: string[] }
  | { type: "removed"; body: string; reason: Removal }
  | { type: "joint_broken" | "joint_removed"; joint: string }
  | { type: "cord_parted"; cord: string; point: Vec2 }
  | ({ type: "liquid_joined"; liquid: string; water: string } & Inflow);

/** The type of event that each number in {@link Events.types} stands for. */
export const EVENT_TYPES: readonly WorldEvent["type"][] = Object.freeze(tables.events.map(({ name }) => name));

/** The places in the facade's `Event`, which begins with two `Subject`s. */
const EVENT = {
  type: 16,
  reason: 17,
  point: 18,
  normal: 20,
  speed: 22,
  impulse: 23,
  materialIds: 24,
  area: 26,
  size: 28,
};

/**
 * The events of one step. In the typed arrays, each event has two subjects, in the order of its {@link WorldEvent}, but
 * with the water before the body, and the body before its piece. What a type does not use is 0.
 */
export class Events extends Records<WorldEvent> {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link, words: Uint32Array) {
    super(words, EVENT.size);
    this.#link = link;
  }

  /** An index into {@link EVENT_TYPES} for each event. */
  get types(): Uint32Array {
    return this.column(Uint32Array, EVENT.type);
  }

  /** The ids of each event's two subjects. For a shape, it is that of its body. */
  get ids(): BigUint64Array {
    return this.#ofSubjects(SUBJECT.id);
  }

  /** The tags that go with {@link ids}. */
  get tags(): BigUint64Array {
    return this.#ofSubjects(SUBJECT.tag);
  }

  /** The ids of each event's two shapes. */
  get shapeIds(): BigUint64Array {
    return this.#ofSubjects(SUBJECT.shape);
  }

  /** The tags of each event's two shapes. */
  get shapeTags(): BigUint64Array {
    return this.#ofSubjects(SUBJECT.shapeTag);
  }

  /** The x and y of each event's point. */
  get points(): Float32Array {
    return this.column(Float32Array, EVENT.point, EVENT.point + 1);
  }

  /** The x and y of each event's normal. */
  get normals(): Float32Array {
    return this.column(Float32Array, EVENT.normal, EVENT.normal + 1);
  }

  /** The speed of approach, or through the water. */
  get speeds(): Float32Array {
    return this.column(Float32Array, EVENT.speed);
  }

  /** The impulse of each hit. */
  get impulses(): Float32Array {
    return this.column(Float32Array, EVENT.impulse);
  }

  /** How much liquid joined water. */
  get areas(): Float32Array {
    return this.column(Float32Array, EVENT.area);
  }

  /** The two material ids of each hit. */
  get materialIds(): Uint32Array {
    return this.column(Uint32Array, EVENT.materialIds, EVENT.materialIds + 1);
  }

  /** @internal */
  protected item(start: number): WorldEvent {
    const { data } = this;
    const { name, subjects, fields } = tables.events[data.integer(start + EVENT.type)] as (typeof tables.events)[0];
    const event: Record<string, unknown> = { type: name };
    subjects.forEach(({ name, kind }, index) => {
      const place = start + index * SUBJECT.size;
      if (kind === "shape") {
        event[name] = data.collider(this.#link, place);
      } else {
        event[name] = this.#link.handle(kind, data.bits(place + SUBJECT.id));
        event[`${name}Tag`] = data.bits(place + SUBJECT.tag);
      }
    });
    for (const field of fields.map(camelCase) as (keyof typeof EVENT)[]) event[field] = this.#field(field, start);
    return event as WorldEvent;
  }

  #field(field: keyof typeof EVENT, start: number): unknown {
    const { data } = this;
    const place = start + EVENT[field];
    if (field === "reason") return tables.removals[data.integer(place)];
    if (field === "materialIds") return [data.integer(place), data.integer(place + 1)];
    return field === "point" || field === "normal" ? data.vector(place) : data.float(place);
  }

  #ofSubjects(place: number): BigUint64Array {
    return this.column(BigUint64Array, place, SUBJECT.size + place);
  }
}
