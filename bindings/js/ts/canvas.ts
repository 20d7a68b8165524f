// Draws a world on a canvas through a camera, and finds where a pointer is in the world.

import { BACKGROUND, type Drawing, type DrawingOptions, type Figure } from "./drawing.js";
import { wrong } from "./error.js";
import { checkCallback, checkOptions, checkVector, type Vec2 } from "./values.js";
import { World } from "./world/world.js";

/** What a {@link CanvasView} shows. */
export interface Camera {
  /** The point of the world in the middle of the canvas; `[0, 0]` by default. */
  center?: Vec2;
  /** How much of the world fits from the top of the canvas to its bottom; 20 by default. */
  height?: number;
  /** Whether y points down the screen, as in a game that uses pixels. By default it points up. */
  yDown?: boolean;
}

/** The colours of a figure. What is `null` is not painted. */
export interface Style {
  fill: string | CanvasGradient | CanvasPattern | null;
  stroke: string | CanvasGradient | CanvasPattern | null;
}

/** How to draw a world on a canvas. */
export interface CanvasOptions extends DrawingOptions {
  /** The colour that the canvas is filled with first. With `null`, the world is drawn over what is there. */
  background?: string | null;
  /** Gives a figure's colours, or `null` to leave it out. Return the figure itself for its default colours. */
  style?: (figure: Figure) => Style | null;
}

/** In CSS pixels. */
const LINE_WIDTH = 1.25;
const DOT_RADIUS = 2.5;

/** Shows worlds on a canvas. To move the camera, set `center` and `height`. */
export class CanvasView {
  /** The context that it draws on. */
  readonly context: CanvasRenderingContext2D;
  /** The point of the world in the middle of the canvas. */
  center: Vec2;
  /** How much of the world fits from the top of the canvas to its bottom. */
  height: number;
  /** Whether y points down the screen. */
  yDown: boolean;

  constructor(target: HTMLCanvasElement | CanvasRenderingContext2D, camera: Camera = {}) {
    const context = "getContext" in Object(target) ? (target as HTMLCanvasElement).getContext("2d") : target;
    if (!("setTransform" in Object(context))) throw wrong("target", target, "a canvas, or its 2D context");
    checkOptions("camera", camera, ["center", "height", "yDown"]);
    this.context = context as CanvasRenderingContext2D;
    this.center = camera.center ?? [0, 0];
    this.height = camera.height ?? 20;
    this.yDown = camera.yDown ?? false;
  }

  /** Takes the world's coordinates to the canvas's pixels. Give it to `context.setTransform` to draw sprites. */
  get transform(): DOMMatrix {
    const [x, y] = checkVector("center", this.center);
    if (!(this.height > 0 && this.height < Infinity)) throw wrong("height", this.height, "a positive number");
    const { width, height } = this.context.canvas;
    const scale = height / this.height;
    const up = this.yDown ? scale : -scale;
    return new DOMMatrix([scale, 0, 0, up, width / 2 - scale * x, height / 2 - up * y]);
  }

  /** The point of the world under a mouse event, a pointer event or a touch. */
  toWorld(pointer: { clientX: number; clientY: number }): Vec2 {
    const [clientX, clientY] = checkVector("[clientX, clientY]", [pointer?.clientX, pointer?.clientY]);
    const { x, y } = this.#toClient().inverse().transformPoint({ x: clientX, y: clientY });
    return [x, y];
  }

  /** Where a point of the world is in the browser's window, as `[clientX, clientY]`. */
  toClient(point: Vec2): Vec2 {
    checkVector("point", point);
    const { x, y } = this.#toClient().transformPoint({ x: point[0], y: point[1] });
    return [x, y];
  }

  /** Draws a world, and leaves the state of the context as it was. */
  draw(world: World, options: CanvasOptions = {}): void {
    if (!(world instanceof World)) throw wrong("world", world, "a World");
    checkOptions("options", options, ["blend", "contacts", "background", "style"]);
    const { background = BACKGROUND, style = (figure) => figure, ...what } = options;
    checkCallback("style", style);
    const { context, transform } = this;
    const drawing = world.drawing(what);
    const pixel = this.height / (context.canvas.clientHeight || context.canvas.height);
    context.save();
    try {
      if (background !== null) this.#clear(background);
      context.setTransform(transform);
      context.lineWidth = LINE_WIDTH * pixel;
      context.lineJoin = "round";
      for (let index = 0; index < drawing.length; ) {
        const figure = drawing.at(index++) as Figure;
        const colours = style(figure);
        context.beginPath();
        this.#trace(figure, drawing, pixel);
        for (let hole = 0; hole < figure.holes; hole++) this.#trace(drawing.at(index++) as Figure, drawing, pixel);
        if (colours) this.#paint(figure, colours);
      }
    } finally {
      context.restore();
    }
  }

  /** The canvas may be scaled by CSS, and have a border and padding. */
  #toClient(): DOMMatrix {
    const { canvas } = this.context;
    const box = canvas.getBoundingClientRect();
    const style = getComputedStyle(canvas);
    const [left = 0, top = 0, right = 0, bottom = 0] = (["Left", "Top", "Right", "Bottom"] as const).map(
      (side) => Number.parseFloat(style[`border${side}Width`]) + Number.parseFloat(style[`padding${side}`]),
    );
    return new DOMMatrix()
      .translate(box.left + left, box.top + top)
      .scale((box.width - left - right) / canvas.width, (box.height - top - bottom) / canvas.height)
      .multiply(this.transform);
  }

  #clear(background: string): void {
    const { context } = this;
    context.resetTransform();
    context.fillStyle = background;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  }

  #trace({ kind, first, count, radius }: Figure, { points }: Drawing, pixel: number): void {
    const { context } = this;
    const x = (index: number) => points[2 * (first + index)] as number;
    const y = (index: number) => points[2 * (first + index) + 1] as number;
    if (kind === "circle" || kind === "dot") {
      context.arc(x(0), y(0), kind === "dot" ? DOT_RADIUS * pixel : radius, 0, 2 * Math.PI);
      return;
    }
    context.moveTo(x(0), y(0));
    for (let index = 1; index < count; index++) context.lineTo(x(index), y(index));
    if (kind !== "line") context.closePath();
  }

  #paint({ kind }: Figure, { fill, stroke }: Style): void {
    const { context } = this;
    const inside = kind === "dot" ? stroke : fill;
    if (inside && kind !== "line") {
      context.fillStyle = inside;
      context.fill();
    }
    if (stroke && kind !== "dot") {
      context.strokeStyle = stroke;
      context.stroke();
    }
  }
}
