"""What queries and cuts give. Points and normals are in the world, unless a field says otherwise."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._vectors import Aabb, Pose, Vec2

if TYPE_CHECKING:
    from ._body import Body
    from ._geometry import Outline
    from ._shape import Shape


@dataclass(frozen=True, slots=True)
class Collider:
    """A shape and its body. They may be gone by now, so they come with the tags that they had."""

    body: Body
    shape: Shape
    body_tag: int
    shape_tag: int


@dataclass(frozen=True, slots=True)
class CastHit:
    """Where a ray or a cast shape first meets a shape."""

    collider: Collider
    point: Vec2
    normal: Vec2
    """The unit vector out of the surface, or zero if the cast starts inside."""
    fraction: float
    """The share of the way that is free, from 0 to 1."""
    distance: float
    """The length of the way that is free."""
    material_id: int


@dataclass(frozen=True, slots=True)
class NearestPoint:
    """The point of a shape that is nearest to a given point."""

    collider: Collider
    point: Vec2
    """On the surface, or the given point if that is inside."""
    normal: Vec2
    """The unit vector toward the given point, or zero if that is inside."""
    distance: float
    material_id: int


@dataclass(frozen=True, slots=True)
class Overlap:
    """How far a given shape has sunk into a shape of the world."""

    collider: Collider
    depth: float
    """The length of the shortest move out."""
    normal: Vec2
    """The direction of that move."""
    point: Vec2
    """A point of the surface that it would then touch."""


@dataclass(frozen=True, slots=True)
class ContactPoint:
    """A point at which a body touches another. A face that lies flat has one at each end."""

    own: Collider
    other: Collider
    point: Vec2
    normal: Vec2
    """From `own` to `other`, so it points down for a body on the ground."""
    separation: float
    """The gap, which is negative for an overlap."""
    impulse: float
    """What pushed the two apart here, in the last step in which they were awake."""
    friction_force: Vec2
    """The force of friction on `own` at the end of that step."""


@dataclass(frozen=True, slots=True)
class Separation:
    """How two shapes lie to each other."""

    distance: float
    """The gap between their surfaces or, if they overlap, minus the depth."""
    normal: Vec2
    """The direction in which the second would move away from the first."""
    points: tuple[Vec2, Vec2]
    """The closest point on each."""


@dataclass(frozen=True, slots=True)
class ManifoldPoint:
    """A contact point of two shapes, midway between their surfaces."""

    point: Vec2
    normal: Vec2
    """From the first shape to the second."""
    separation: float
    """The gap, which is negative for an overlap."""


@dataclass(frozen=True, slots=True)
class SweptHit:
    """Where two moving shapes first touch."""

    fraction: float
    """The share of their paths, from 0 to 1."""
    point: Vec2
    normal: Vec2
    """From the first shape to the second."""


@dataclass(frozen=True, slots=True)
class Surface:
    """The ground, a wall or a ceiling that a moving body meets."""

    collider: Collider
    point: Vec2
    normal: Vec2
    """The unit vector out of the surface."""
    velocity: Vec2
    """That of the surface there, with that of its belt."""
    material_id: int


@dataclass(frozen=True, slots=True)
class Slide:
    """How far a body would get, and what it would meet."""

    travel: Vec2
    ground: Surface | None
    wall: Surface | None
    ceiling: Surface | None
    crushed: bool
    """Whether it overlaps something and has no way out."""


@dataclass(frozen=True, slots=True)
class PredictedHit:
    """A hit on the path of a `Prediction`."""

    step: int
    """The hit comes after the pose with this index, and before the next."""
    collider: Collider
    point: Vec2
    normal: Vec2
    speed: float
    """The speed of approach."""


@dataclass(frozen=True, slots=True)
class Prediction:
    """The path that a body would take."""

    poses: list[Pose]
    """At the start, and after each step. The list ends early if the body sleeps, shatters or leaves the bounds."""
    hits: list[PredictedHit]


@dataclass(frozen=True, slots=True)
class Piece:
    """A new body that was a part of another. It starts with its parent's origin and angle."""

    body: Body
    outlines: list[Outline]
    """One for each of its solid shapes, in its own frame, to cut a sprite by."""


@dataclass(frozen=True, slots=True)
class Sliced:
    """What a slice did to one body. The body is gone, unless it has anchors that still hold something."""

    body: Body
    pieces: list[Piece]
    changed: Aabb | None
    """The box around the material that it lost, in its own frame."""
    body_tag: int


@dataclass(frozen=True, slots=True)
class Carving:
    """What a carve did to one body. The body is gone if nothing is left, or if it has no anchors and fell apart."""

    body: Body
    area: float
    """The area that was removed, with the crumbs."""
    pieces: list[Piece]
    crumbs: list[Outline]
    """The remains that were too thin to simulate, in the body's frame."""
    changed: Aabb | None
    """A box around the material that it lost, in its own frame."""
    body_tag: int


@dataclass(frozen=True, slots=True)
class Filling:
    """What a fill did to a body."""

    area: float
    """The area that was added."""
    pieces: list[Piece]
    """The pieces that fell from it, if it has anchors."""
    changed: Aabb | None
    """The box around the material that it gained or lost, in its own frame, if there is any."""


@dataclass(frozen=True, slots=True)
class Blast:
    """What an explosion did to one body."""

    body: Body
    impulse: Vec2
    angular_impulse: float
    body_tag: int


@dataclass(frozen=True, slots=True)
class Counts:
    """How much a world holds."""

    bodies: int
    awake_bodies: int
    shapes: int
    joints: int
    pairs: int
    """The pairs of convex parts that are near each other."""
    contacts: int
    """The pairs that touch."""
    islands: int
    """The islands that the last step solved."""
    direct_blocks: int
    """The sets of bodies that the last step solved directly."""


@dataclass(frozen=True, slots=True)
class Marker:
    """A place in a scene that the engine ignores and the game reads, such as a spawn point or a route."""

    name: str | None
    position: Vec2
    angle: float
    points: list[Vec2]
    properties: dict[str, Any]

    @classmethod
    def _decode(cls, data: dict[str, Any], _: object) -> Marker:
        position = Vec2(*data.get("position", (0.0, 0.0)))
        points = [Vec2(*point) for point in data.get("points", ())]
        return cls(data.get("name"), position, data.get("angle", 0.0), points, data.get("properties", {}))
