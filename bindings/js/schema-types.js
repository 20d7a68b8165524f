// Writes the types of definitions and of scene files, from the engine's JSON Schemas.

import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

/** The types that the package has in place of the schemas'. */
const OWN_TYPES = { Vec2: "Vec2", BodyId: "Body", JointId: "Joint" };

/** The definitions whose names belong to handles. */
const RENAMED = {
  Body: "BodyDefinition",
  Character: "CharacterSettings",
  Cord: "CordDefinition",
  Field: "FieldDefinition",
  Joint: "JointDefinition",
  Liquid: "LiquidDefinition",
  Shape: "ShapeDefinition",
  SoftBody: "SoftBodyDefinition",
  Track: "TrackDefinition",
  Water: "WaterDefinition",
};

const VALUES = 'import type { Bits, Vec2 } from "../values.js";';
const HANDLES = 'import type { Body } from "../body.js";\nimport type { Joint } from "../joint.js";';

/** Is called on each value of a schema, from the leaves up. */
function adapt(_key, schema) {
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) return schema;
  const { $ref, description, type, oneOf, properties, required } = schema;
  const own = OWN_TYPES[$ref?.split("/").at(-1)];
  if (own) return { tsType: own, description };
  if (type === "integer" && schema.minimum === 0 && !("maximum" in schema)) return { tsType: "Bits", description };
  // The generator would copy a type whose reference has a description, under a numbered name.
  if ($ref && description) return { allOf: [{ $ref }], description };
  if (oneOf && properties) {
    // A variant's `anyOf` only says which keys may stand for each other, which the engine checks.
    const variants = oneOf.map(({ anyOf: _, ...variant }) => ({ type: "object", ...variant }));
    return { description, allOf: [{ type: "object", properties, required }, { oneOf: variants }] };
  }
  return schema;
}

async function typesOf(name, imports, renamed) {
  const text = await readFile(`../../crates/stun2d-scene/${name}.schema.json`, "utf8");
  const schema = JSON.parse(text, adapt);
  for (const [key, definition] of Object.entries(schema.$defs)) definition.title = renamed[key] ?? key;
  return compile(schema, name, { bannerComment: imports, additionalProperties: false });
}

// The engine only reads a definition, so its lists may be constants.
const definitions = await typesOf("definitions", `${HANDLES}\n${VALUES}`, RENAMED);
await writeFile("ts/generated/definitions.ts", definitions.replace(/(?<=: )(\w+\[\]|\[\w+, \w+\])/g, "readonly $1"));
await writeFile("ts/generated/scene.ts", await typesOf("scene", VALUES, {}));
