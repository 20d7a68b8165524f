"""Runs datamodel-codegen on the JSON Schema of the engine's definitions, to write `stun2d/definitions.py`.

With `--check`, it only says whether that file is current.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SCHEMA = HERE / "../../crates/stun2d-scene/definitions.schema.json"
OUTPUT = HERE / "package/stun2d/definitions.py"

HEADER = '''"""The keywords and the dicts that things are made from. They are the keys of a scene file.

`generate.py` writes this file from the engine's JSON Schema. Do not edit it.
"""'''

OPTIONS = """
    --input-file-type jsonschema --output-model-type typing.TypedDict --target-python-version 3.11
    --skip-root-model --use-total-false-for-typed-dict --no-use-closed-typed-dict --use-generic-container-types
    --enum-field-as-literal all --use-schema-description --use-field-description --use-single-line-docstring
    --formatters ruff-check ruff-format
"""

# Where JSON has a list of two numbers, Python has these.
OVERRIDES = {
    "Vec2": "stun2d._vectors.Point",
    "BodyId": "stun2d._handle.BodyHandle",
    "JointId": "stun2d._handle.JointHandle",
}


def merge_variants(types: dict[str, Any], name: str) -> None:
    """Keyword arguments cannot be typed by a union, so this gives a type the keys of all its variants.

    `ShapeOptions` has the keys that any shape takes, `ShapeKeys` adds those of each variant, and `Shape` adds `type`.
    """
    whole = types.pop(name)
    variants = {variant["properties"]["type"]["const"]: variant["properties"] for variant in whole["oneOf"]}
    keys = {key: value for properties in variants.values() for key, value in properties.items() if key != "type"}

    def extend(base: str, **more: Any) -> dict[str, Any]:
        return {"allOf": [{"$ref": f"#/$defs/{base}"}], **more}

    types[f"{name}Type"] = {"enum": list(variants)}
    types[f"{name}Options"] = {
        "description": f"The keys that any {name.lower()} takes.",
        "properties": whole["properties"],
    }
    types[f"{name}Keys"] = extend(f"{name}Options", description="Each type takes only some of these.", properties=keys)
    kind = {"type": {"$ref": f"#/$defs/{name}Type"}}
    types[name] = extend(f"{name}Keys", description=whole["description"], properties=kind, required=["type"])


def main() -> None:
    """Writes or checks the file."""
    schema = json.loads(SCHEMA.read_text(encoding="utf-8"))
    for name in ("Shape", "Field"):
        merge_variants(schema["$defs"], name)
    # A soft body takes what `stun2d.box` and its like give, which is typed as a whole shape.
    del schema["$defs"]["Geometry"]
    schema["$defs"]["SoftBody"]["properties"]["shape"]["$ref"] = "#/$defs/Shape"
    for name in OVERRIDES:
        schema["$defs"][name] = {"type": "string"}  # The generator would still write a type for the items of a list.
    values = ["--custom-file-header", HEADER, "--type-overrides", json.dumps(OVERRIDES), "--output", str(OUTPUT)]
    command = ["datamodel-codegen", *OPTIONS.split(), *values, *sys.argv[1:]]
    sys.exit(subprocess.run(command, input=json.dumps(schema), text=True, check=False).returncode)


if __name__ == "__main__":
    main()
