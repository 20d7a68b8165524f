"""The shapes that are on bodies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import definitions
from ._calling import Getter, LooseProperty, Property
from ._geometry import Outline
from ._handle import Handle
from ._results import Collider
from ._vectors import Aabb, Point, Vec2

if TYPE_CHECKING:
    from ._body import Body


class Shape(Handle):
    """A shape on a body. To define a new one, use `circle`, `box`, `polygon` and the like."""

    __slots__ = ()
    _FIND = "shape.id"
    _REMOVE = "world.remove_shape"

    # What it is.
    definition = Getter[definitions.Shape]("shape.definition", "The definition of another like it, as it is now.")
    body: Getter[Body] = Getter("shape.body", "The body that it is on.")
    tag = Property[int]("shape.tag", "shape.set_tag", "A number of the game's own, which events give back.")
    enabled = Property[bool](
        "shape.is_enabled", "shape.set_enabled", "A disabled shape meets nothing, and has no mass."
    )
    geometry = Property[definitions.Shape](
        "shape.geometry", "shape.set_geometry", "Its form in its body's frame. Setting it keeps its other properties."
    )
    aabb = Getter[Aabb]("shape.aabb", "The least box around it, in the world.")
    area = Getter[float]("shape.area", "Its area. A segment or a chain has none.")
    mass = Getter[float]("shape.mass", "The mass that its density gives it.")

    # Its material.
    density = Property[float]("shape.density", "shape.set_density", "Its mass for each unit of area.")
    friction = Property[float]("shape.friction", "shape.set_friction", "Its coefficient of friction.")
    static_friction = Property[float | None](
        "shape.static_friction", "shape.set_static_friction", "Its friction while it does not slide, if that differs."
    )
    friction_combine = Property[definitions.Combine | None](
        "shape.friction_combine", "shape.set_friction_combine", "Its rule for the friction of a pair, if it has one."
    )
    restitution = Property[float](
        "shape.restitution", "shape.set_restitution", "The share of speed that a bounce keeps."
    )
    restitution_combine = Property[definitions.Combine | None](
        "shape.restitution_combine", "shape.set_restitution_combine", "Its rule for a pair's bounce, if it has one."
    )
    rolling_resistance = Property[float](
        "shape.rolling_resistance",
        "shape.set_rolling_resistance",
        "It resists rolling with a torque of up to this * radius * normal force.",
    )
    material_id = Property[int](
        "shape.material_id", "shape.set_material_id", "A number of the game's own, up to 65535, for hits and rays."
    )
    edge_material_ids = Getter[list[int]]("shape.edge_material_ids", "That of each edge, if a chain was given them.")
    belts = LooseProperty[list[definitions.Belt], Sequence[definitions.Belt]](
        "shape.belts", "shape.set_belts", "The regions of its surface that move."
    )

    # What it meets, and what it reports.
    filter = Property[definitions.Filter]("shape.filter", "shape.set_filter", "Which shapes it collides with.")
    one_way = LooseProperty[Vec2 | None, Point | None](
        "shape.one_way", "shape.set_one_way", "If it is a one-way platform, the local direction of its solid side."
    )
    events = Property[bool]("shape.has_events", "shape.set_events", "Whether its contacts and hits are reported.")
    hooks = Property[bool]("shape.has_hooks", "shape.set_hooks", "Whether its contacts go to the hook of a step.")
    sensor = Property[bool]("shape.is_sensor", "shape.set_sensor", "Whether it only reports overlaps.")
    sees_sensors = Property[bool]("shape.sees_sensors", "shape.set_sees_sensors", "Whether it reports sensors too.")
    visitors = Getter[list[Collider]]("shape.visitors", "The shapes that are in this sensor.")
    visited_sensors = Getter[list[Collider]]("shape.visited_sensors", "The sensors that this shape is in.")

    def set_belt_speed(self, speed: float) -> None:
        """Gives all its belts one speed. Positive is clockwise, so that a top face moves toward +x."""
        self._call("shape.set_belt_speed", speed)

    def belt_distance(self, index: int = 0) -> float | None:
        """How far the belt at this index has moved, to scroll a texture by. It is `None` if there is no such belt."""
        return self._optional(float, "shape.belt_distance", index)

    def outline(self, tolerance: float) -> Outline | None:
        """A polygon in its body's frame whose sides are within `tolerance` of any curve. A line or a chain has none."""
        return self._optional(Outline, "shape.outline", tolerance)
