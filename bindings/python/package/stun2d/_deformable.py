"""What has no fixed form: liquids and soft bodies.

`blend` is a share of the way through the last step, and 1 is the present. Each array is new, and is the caller's own.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, definitions
from ._body import Body
from ._calling import Getter, Property
from ._geometry import Outline
from ._handle import Handle
from ._joint import Joint
from ._vectors import Point, Vec2
from .errors import InvalidValueError


@dataclass(frozen=True, slots=True)
class LiquidHit:
    """Where a ray meets a liquid."""

    point: Vec2
    normal: Vec2
    """The direction away from the particle that was hit."""
    fraction: float
    """The share of the ray before the hit. It is 0 if the ray starts in the liquid."""
    velocity: Vec2
    """That of the liquid there."""


class Liquid(Handle):
    """A kind of liquid that flows, with all its particles, from `World.add_liquid`.

    A shape's `offset` and `angle` place it in the world.
    """

    __slots__ = ()
    _FIND = "liquid.id"
    _REMOVE = "world.remove_liquid"

    definition = Property[definitions.Liquid](
        "liquid.definition", "world.set_liquid", "Its keywords. Setting replaces all, but the spacing cannot change."
    )
    spacing = Getter[float]("liquid.spacing", "The distance between its particles.")
    area = Getter[float]("liquid.area", "How much of it there is.")
    is_awake = Getter[bool]("liquid.is_awake", "Whether any of its particles is awake.")

    def update(self, **changes: Unpack[definitions.Liquid]) -> None:
        """Changes some of its keywords, such as `emitters`, and keeps the others."""
        self.definition = self.definition | changes

    def pour(self, shape: definitions.Shape, velocity: Point = (0, 0)) -> float:
        """Fills the part of a shape that is empty space, and gives the area that was added."""
        return self._one(float, "world.pour", shape, velocity)

    def add_particles(self, points: ArrayLike, velocities: ArrayLike = (0, 0)) -> None:
        """Adds a particle at each point. One velocity serves for all. Points much nearer than `spacing` fly apart."""
        points, velocities = _checks.floats("points", points), _checks.floats("velocities", velocities)
        if points.shape == (0,):
            points = points.reshape(0, 2)
        if points.shape[1:] != (2,):
            raise InvalidValueError(f"points has the shape {points.shape}; give a row of x and y for each particle")
        if velocities.shape not in (points.shape, (2,)):
            raise InvalidValueError(f"velocities has the shape {velocities.shape}; give {points.shape}, or (2,)")
        rows = (np.array(np.broadcast_to(array, points.shape), order="C") for array in (points, velocities))
        self._world._native.add_particles(self._id, *rows)

    def drain(self, shape: definitions.Shape) -> float:
        """Removes the particles that are in a shape, and gives their area."""
        return self._one(float, "world.drain", shape)

    def area_in(self, shape: definitions.Shape) -> float:
        """How much of it is in a shape."""
        return self._one(float, "liquid.area_in", shape)

    def cast_ray(self, start: Point, end: Point) -> LiquidHit | None:
        """Where a segment first meets it. Shapes are not in the way."""
        return self._optional(LiquidHit, "liquid.cast_ray", start, end)

    def points(self, blend: float = 1) -> NDArray[np.float32]:
        """A row of x and y for each particle. The order of the rows changes in each step."""
        return _vectors(self._call("liquid.points", _checks.share("blend", blend)))

    def velocities(self) -> NDArray[np.float32]:
        """The velocity of each particle, in the order of `points`."""
        return _vectors(self._call("liquid.velocities"))

    def outlines(self, blend: float = 1) -> list[Outline]:
        """The outline of each connected part of it, with its bubbles as holes."""
        return self._list(Outline, "liquid.outlines", _checks.share("blend", blend))


class SoftMesh(NamedTuple):
    """Triangles that follow a soft body. Only `positions` changes, until the body is cut."""

    positions: NDArray[np.float32]
    """A row for each vertex: where it is in the world."""
    rest_positions: NDArray[np.float32]
    """Where each vertex is at rest, in the frame of the body's `shape`. Make texture coordinates from these."""
    triangles: NDArray[np.uint32]
    """A row for each triangle: the indices of its vertices, counter-clockwise."""


class SoftBody(Handle):
    """A jelly or a pressurised skin, from `World.add_soft_body`. Its cells are bodies, to push or join like others."""

    __slots__ = ()
    _FIND = "soft_body.id"
    _REMOVE = "world.remove_soft_body"

    definition = Getter[definitions.SoftBody]("soft_body.definition", "Its keywords, with the pressure last set.")
    cells = Getter[list[Body]]("soft_body.cells", "The cells or links that it still has, with cut pieces.")
    bonds = Getter[list[Joint]]("soft_body.bonds", "The joints that still hold its cells together.")
    mass = Getter[float]("soft_body.mass", "The mass of all its cells.")
    center = Getter[Vec2]("soft_body.center", "Its centre of mass.")
    velocity = Getter[Vec2]("soft_body.velocity", "The velocity of its centre of mass.")
    is_awake = Getter[bool]("soft_body.is_awake", "Whether any of its cells is awake.")
    pressure = Getter[float]("soft_body.pressure", "That of its gas now. It is 0 in a jelly, and in a cut skin.")

    def set_pressure(self, pressure: float) -> None:
        """Pumps a skin up or lets it down, so that it has this pressure at the area of its outline."""
        self._call("world.set_pressure", pressure)

    def cell_at(self, point: Point) -> Body | None:
        """The cell that is nearest to a point of the world: the body for a joint or a push there."""
        return self._optional(Body, "soft_body.cell_at", point)

    def mesh(self, blend: float = 1) -> SoftMesh:
        """Triangles that follow it, to draw a texture with."""
        positions, rest_positions, triangles = self._call("soft_body.mesh", _checks.share("blend", blend))
        indices = np.frombuffer(triangles, np.uint32).reshape(-1, 3)
        return SoftMesh(_vectors(positions), _vectors(rest_positions), indices)

    def outlines(self, blend: float = 1) -> list[Outline]:
        """The regions of the world that it covers."""
        return self._list(Outline, "soft_body.outlines", _checks.share("blend", blend))


def _vectors(data: bytearray) -> NDArray[np.float32]:
    return np.frombuffer(data, np.float32).reshape(-1, 2)
