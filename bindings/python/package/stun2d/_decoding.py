"""Makes the package's results from the engine's JSON, by their type annotations.

A field such as `body_tag` is read from the tag that comes with the id in `body`.
"""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from ._vectors import Aabb, Pose, Vec2

T = TypeVar("T")

Decoder: TypeAlias = Callable[[Any, Any], Any]
"""Takes the data, and the world that its ids belong to."""


def decode(kind: type[T], data: object, world: object) -> T:
    """The result of this type that the data describes."""
    result: T = decoder(kind)(data, world)  # type: ignore[arg-type]
    return result


@cache
def decoder(kind: Any) -> Decoder:
    """The decoder for an annotation. Numbers, strings and definitions stay as they are."""
    parts = [decoder(part) for part in get_args(kind)]
    if isinstance(kind, UnionType):
        return lambda data, world: None if data is None else parts[0](data, world)
    if get_origin(kind) is list:
        return lambda data, world: [parts[0](item, world) for item in data]
    if get_origin(kind) is tuple:
        return lambda data, world: tuple(part(item, world) for part, item in zip(parts, data, strict=True))
    if hasattr(kind, "_decode"):
        own: Decoder = kind._decode
        return own
    if dataclasses.is_dataclass(kind):
        return _record_decoder(kind)
    return _TUPLES.get(kind, lambda data, _: data)


def _record_decoder(kind: Any) -> Decoder:
    # Results and handles refer to each other, so only the package has all their names.
    annotations = get_type_hints(kind, localns=vars(sys.modules["stun2d"]))
    readers = [_field_reader(field.name, annotations[field.name]) for field in dataclasses.fields(kind)]
    return lambda data, world: kind(*[read(data, world) for read in readers])


def _field_reader(name: str, kind: Any) -> Decoder:
    if name.endswith("_tag"):
        tagged = name.removesuffix("_tag")
        return lambda data, _: data[tagged]["tag"]
    read = decoder(kind)
    return lambda data, world: read(data[name], world)


def _aabb(data: dict[str, Any], _: object) -> Aabb | None:
    """The corners of an empty box are infinite, which JSON writes as null."""
    return None if None in data["min"] else Aabb(Vec2(*data["min"]), Vec2(*data["max"]))


_TUPLES: dict[object, Decoder] = {
    Vec2: lambda data, _: Vec2(*data),
    Pose: lambda data, _: Pose(Vec2(*data["position"]), data["angle"]),
    Aabb: _aabb,
}
