// A picture of a world as figures and points, for any renderer.

import { tables } from "./module.js";
import { Records } from "./records.js";

/** What a figure shows. */
export type Role =
  | "static"
  | "kinematic"
  | "dynamic"
  | "disabled"
  | "sensor"
  | "detail"
  | "joint"
  | "belt"
  | "water"
  | "field"
  | "bounds"
  | "contact"
  | "liquid";

const KINDS = ["polygon", "hole", "circle", "line", "dot"] as const;

/** One figure of a {@link Drawing}. */
export interface Figure {
  /** A polygon is counter-clockwise. A hole is in the last polygon, and clockwise. A circle's point is its centre. */
  kind: (typeof KINDS)[number];
  role: Role;
  /** The index of its first point, which is at twice that in {@link Drawing.points}. */
  first: number;
  /** The number of its points. */
  count: number;
  /** How many of the next figures are its holes. */
  holes: number;
  /** That of a circle. */
  radius: number;
  /** The tag of the body, joint, water or liquid that it belongs to. */
  tag: bigint;
  /** Whether its body sleeps. */
  asleep: boolean;
  /** Differs from body to body, to pick a colour by. */
  variant: number;
  /** The default colour of its inside, as `#rrggbbaa`, if it has one. */
  fill: string | null;
  /** The default colour of its edge, its line or its dot. */
  stroke: string | null;
}

/** What to draw. */
export interface DrawingOptions {
  /** How far through the last step the bodies are drawn; 1 by default. Give `world.blend` after `advance`. */
  blend?: number;
  /** Whether contact points and their normals are drawn too. */
  contacts?: boolean;
}

/** The places in the facade's `Figure`. */
const FIGURE = {
  tag: 0,
  kind: 2,
  role: 3,
  first: 4,
  count: 5,
  holes: 6,
  asleep: 7,
  variant: 8,
  radius: 9,
  fill: 10,
  stroke: 11,
  size: 12,
};

function hex(bytes: readonly number[]): string {
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour that the default colours are meant to be seen on. */
export const BACKGROUND: string = hex(tables.background);

/** The engine has a few dozen colours. */
const colours = new Map<number, string>();

/** A word holds red in its lowest byte, and the opacity in its highest. */
function colour(word: number): string | null {
  if (word >>> 24 === 0) return null;
  if (!colours.has(word)) colours.set(word, hex([0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff)));
  return colours.get(word) as string;
}

/** The figures of {@link World.drawing}, from back to front. */
export class Drawing extends Records<Figure> {
  /** The x and y of the points of all figures, in the world. */
  readonly points: Float32Array;

  /** @internal */
  constructor(figures: Uint32Array, points: Float32Array) {
    super(figures, FIGURE.size);
    this.points = points;
  }

  /** @internal */
  protected item(start: number): Figure {
    const { data } = this;
    return {
      kind: KINDS[data.integer(start + FIGURE.kind)] as Figure["kind"],
      role: tables.roles[data.integer(start + FIGURE.role)] as Role,
      first: data.integer(start + FIGURE.first),
      count: data.integer(start + FIGURE.count),
      holes: data.integer(start + FIGURE.holes),
      radius: data.float(start + FIGURE.radius),
      tag: data.bits(start + FIGURE.tag),
      asleep: data.integer(start + FIGURE.asleep) !== 0,
      variant: data.integer(start + FIGURE.variant),
      fill: colour(data.integer(start + FIGURE.fill)),
      stroke: colour(data.integer(start + FIGURE.stroke)),
    };
  }
}
