// The class of each kind of handle. A link is given them, since they depend on it.

import { Body } from "./body.js";
import { Character } from "./character.js";
import { Field, Water } from "./fluids.js";
import { Joint } from "./joint.js";
import type { HandleClasses } from "./link.js";
import { Liquid } from "./liquid.js";
import { Cord, Instance, Track } from "./parts.js";
import { Shape } from "./shape.js";
import { SoftBody } from "./soft-body.js";

export const HANDLE_CLASSES: HandleClasses = {
  body: Body,
  shape: Shape,
  joint: Joint,
  character: Character,
  water: Water,
  field: Field,
  cord: Cord,
  track: Track,
  instance: Instance,
  liquid: Liquid,
  soft_body: SoftBody,
};
