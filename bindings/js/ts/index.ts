// All that `import … from "stun2d"` gives.

export { Body } from "./body.js";
export { type Camera, type CanvasOptions, CanvasView, type Style } from "./canvas.js";
export { Character } from "./character.js";
export { BACKGROUND, type Drawing, type DrawingOptions, type Figure, type Role } from "./drawing.js";
export { type ErrorKind, Stun2dError } from "./error.js";
export { EVENT_TYPES, type Events, type NamedEvent, type Removal, type WorldEvent } from "./events.js";
export type { ProbeFilter, QueryFilter } from "./filter.js";
export { Field, Water } from "./fluids.js";
export type * from "./generated/definitions.js";
export type * as SceneFormat from "./generated/scene.js";
export type { Marker, Scene } from "./generated/scene.js";
export { Handle, type Handles, type Thing } from "./handle.js";
export type { Hits } from "./hits.js";
export type { Contact, Hook } from "./hook.js";
export { Joint, type Limit } from "./joint.js";
export type { Level } from "./level.js";
export { Liquid, type LiquidHit } from "./liquid.js";
/** @internal For the test that every call is used. */
export { CALLS as _CALLS, SIMULATION_VERSION } from "./module.js";
export { Outline, type TraceOptions } from "./outline.js";
export { Cord, Instance, Track } from "./parts.js";
export { type Copies, Prefab, type Spawned } from "./prefab.js";
export type * from "./results.js";
export { type FullFilter, Shape } from "./shape.js";
export { SoftBody, type SoftMesh } from "./soft-body.js";
export { ALL_BITS, type Bits, type Vec2, type Vec2Out } from "./values.js";
export type { MovingShape, PosedShape } from "./world/queries.js";
export { type AdvanceOptions, World } from "./world/world.js";
