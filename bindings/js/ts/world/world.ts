// Makes, steps, draws, copies, saves and frees a world.

import { Callee } from "../callee.js";
import { Drawing, type DrawingOptions } from "../drawing.js";
import { Events, type NamedEvent, type WorldEvent } from "../events.js";
import { Host } from "../generated/core.js";
import type { Settings } from "../generated/definitions.js";
import type { Scene } from "../generated/scene.js";
import { HANDLE_CLASSES } from "../handle-classes.js";
import { type Hook, Relay } from "../hook.js";
import { sceneText, toJson } from "../json.js";
import { type Level, toLevel } from "../level.js";
import { Link } from "../link.js";
import { checkBlend, checkBool, checkBytes, checkCallback, checkNumber, checkOptions } from "../values.js";
import { WorldArrays } from "./arrays.js";

declare global {
  interface SymbolConstructor {
    /** Declared here for programs whose `lib` is older than `using`. */
    readonly dispose: unique symbol;
  }
}

/** What {@link World.advance} calls in each step. The first two may edit the world. */
export interface AdvanceOptions {
  /** Is called before each step. Apply forces here, since a force lasts one step. */
  beforeStep?: () => void;
  /** Is called after each step, once for each of its events. */
  onEvent?: (event: WorldEvent) => void;
  /** Edits or cancels contacts. */
  hook?: Hook;
}

/** Bodies, and all that acts on them. */
export class World extends WorldArrays {
  /** An empty world. By default it is in metres, with a gravity of 9.81 m/s² toward −y. */
  constructor(settings?: Settings);
  /** @internal */
  constructor(host: Host);
  constructor(from: Settings | Host = {}) {
    super(new Link(from instanceof Host ? from : Host.create(toJson(from, "settings")), HANDLE_CLASSES), 0n);
  }

  /** The world of a scene, which is an object or the text of a scene file. Steps play its script. */
  static fromScene(scene: Scene | string): World {
    return new World(Host.fromScene(sceneText(scene)));
  }

  /** Opens a snapshot from any language, with the names that it has and no script. */
  static load(snapshot: Uint8Array | ArrayBuffer): World {
    return new World(Host.load(checkBytes("snapshot", snapshot)));
  }

  /** Takes one step of `dt` seconds, or else of {@link dt}. Keep the length the same from step to step. */
  step(dt?: number, hook?: Hook): void {
    if (dt !== undefined) checkNumber("dt", dt);
    checkCallback("hook", hook);
    const { link } = this;
    const { host } = link;
    const relay = hook && new Relay(link, hook);
    link.isStepping = true;
    try {
      host.step(dt, relay);
    } finally {
      link.isStepping = false;
    }
    if (relay?.failure) throw relay.failure.thrown;
  }

  /**
   * Takes the steps of {@link dt} that are due after `frameTime` more seconds, so that a game plays the same at any
   * frame rate. It returns their number, which may be 0. Then draw the world at {@link blend}.
   */
  advance(frameTime: number, options: AdvanceOptions = {}): number {
    const { beforeStep, onEvent, hook } = checkOptions("options", options, ["beforeStep", "onEvent", "hook"]);
    checkCallback("beforeStep", beforeStep);
    checkCallback("onEvent", onEvent);
    checkCallback("hook", hook);
    const due = Number(this.call<bigint>("world.take_steps", frameTime));
    let taken = 0;
    for (; taken < due && !this.paused; taken++) {
      beforeStep?.();
      if (this.paused) break;
      this.step(undefined, hook);
      if (onEvent) for (const event of this.events()) onEvent(event);
    }
    return taken;
  }

  /** What the last step reported. The world may be edited meanwhile; the events of edits come with the next step's. */
  events(): Events {
    return new Events(this.link, this.link.host.events());
  }

  /** The same events with names in place of handles, if the world came from a scene. */
  namedEvents(): NamedEvent[] {
    return this.result("world.named_events");
  }

  /** The names of the buttons in the scene's `controls`. */
  buttons(): string[] {
    return this.call("world.buttons");
  }

  /** Presses one of the scene's {@link buttons}, or lets it go. */
  setButton(name: string, isHeld: boolean): void {
    this.call("world.set_button", name, isHeld);
  }

  /** Lines for the user since the last call: what a scene left out, actions that were skipped, and the like. */
  takeWarnings(): string[] {
    return this.call("world.take_warnings");
  }

  /** A picture of every shape, belt, joint, water, liquid and field. {@link CanvasView} puts it on a canvas. */
  drawing(options: DrawingOptions = {}): Drawing {
    const { blend = 1, contacts = false } = checkOptions("options", options, ["blend", "contacts"]);
    const { host } = this.link;
    return new Drawing(host.draw(checkBlend(blend), checkBool("contacts", contacts)), host.drawnPoints());
  }

  /** A copy that gives the same results. It has handles of its own, which {@link find} gives. */
  clone(): World {
    return new World(this.link.host.copy());
  }

  /** Becomes a copy of another world, in the memory that it has: a rollback. Its own handles keep working. */
  copyFrom(source: World): void {
    const { host } = Callee.linkOfWorld("source", source);
    if (source !== this) this.link.host.copyFrom(host);
  }

  /** A snapshot that every language and every later release opens. To roll back, {@link clone} is much quicker. */
  save(): Uint8Array<ArrayBuffer> {
    return this.link.host.save() as Uint8Array<ArrayBuffer>;
  }

  /** Rolls back to a snapshot. Handles keep working, and a scene goes on with its script from there. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    this.link.host.restore(checkBytes("snapshot", snapshot));
  }

  /** The world as it is now, as a scene with the names that it has. For a copy with the same bits, use {@link save}. */
  toLevel(): Level {
    return toLevel(this.link.host.toScene());
  }

  /** A fingerprint of all the world's state. Worlds that have had the same calls have the same one, anywhere. */
  stateHash(): bigint {
    return this.read("world.state_hash");
  }

  /** A line for each value in which two worlds differ. */
  diff(other: World): string[] {
    return this.link.host.diff(Callee.linkOfWorld("other", other).host);
  }

  /** Begins to record every call that changes the world, for `stun2d replay`. */
  startRecording(): void {
    this.send("world.start_recording");
  }

  /** The bytes that have been recorded since the last call. Append them to one file. */
  takeRecording(): Uint8Array<ArrayBuffer> {
    return this.read("world.take_recording");
  }

  /** Ends the recording, and gives its last bytes. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    return this.read("world.stop_recording");
  }

  /** Gives its memory back now, and not when the garbage collector comes. Any later use of it is an error. */
  free(): void {
    this.link.free();
  }

  /** Whether it has been freed. */
  get isFreed(): boolean {
    return this.link.isFreed;
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.free();
  }
}
