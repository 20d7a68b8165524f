"""The part of `World` that asks what is where, and that cuts."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _native, definitions
from ._arrays import output
from ._body import Body
from ._calling import WorldCore, box_keys
from ._parts import Water
from ._results import Blast, Carving, CastHit, Collider, NearestPoint, Overlap, Prediction, Sliced
from ._vectors import Box, Point, Points, Vec2
from .errors import InvalidValueError

HIT_DTYPE = np.dtype(
    [
        ("body", np.uint64),
        ("body_tag", np.uint64),
        ("shape", np.uint64),
        ("shape_tag", np.uint64),
        ("point", np.float32, 2),
        ("normal", np.float32, 2),
        ("fraction", np.float32),
        ("distance", np.float32),
        ("material_id", np.uint32),
        ("is_hit", np.bool_),
    ],
    align=True,
)
"""The record that `World.cast_rays` gives for each ray."""


class QueryFilter(TypedDict, total=False):
    """The keywords that say which shapes a query or a cut sees. By default it sees all but sensors."""

    mask: int
    """It sees the shapes whose `category` has a bit in common with this."""
    sensors: bool
    """Whether it sees sensors."""
    solids: bool
    """Whether it sees the shapes that are not sensors."""
    body_types: Collection[definitions.BodyType]
    """It sees only bodies of these types."""
    without: Body | None
    """It does not see this body."""


class Queries(WorldCore):
    """Queries see every edit at once, without a step."""

    __slots__ = ()

    def cast_ray(self, start: Point, end: Point, **filter: Unpack[QueryFilter]) -> CastHit | None:
        """The first shape on the way from one point to another."""
        return self._optional(CastHit, "world.cast_ray", start, end, filter)

    def cast_ray_all(self, start: Point, end: Point, **filter: Unpack[QueryFilter]) -> list[CastHit]:
        """The first hit on each shape on the way, nearest first."""
        return self._list(CastHit, "world.cast_ray_all", start, end, filter)

    def cast_ray_any(self, start: Point, end: Point, **filter: Unpack[QueryFilter]) -> bool:
        """Whether any shape is in the way. It stops at the first that it finds, so it suits a line of sight."""
        return self._one(bool, "world.cast_ray_any", start, end, filter)

    def cast_rays(
        self, starts: ArrayLike, ends: ArrayLike, out: NDArray[np.void] | None = None, **filter: Unpack[QueryFilter]
    ) -> NDArray[np.void]:
        """The first hit of each ray, as an array of `HIT_DTYPE`.

        `starts` and `ends` have a row for each ray, or one point for all. After a miss, `is_hit` is false, the ids and
        the normal are 0, and the other fields describe the ray's end.
        """
        rays = _rays(_checks.floats("starts", starts), _checks.floats("ends", ends))
        hits = output(out, (len(rays),), HIT_DTYPE)
        self._native.cast_rays(rays, _native.to_json("filter", filter, self), hits[:, np.newaxis].view(np.uint8))
        return hits

    def cast_shape(
        self, shape: definitions.Shape, start: Point, end: Point, angle: float = 0, **filter: Unpack[QueryFilter]
    ) -> CastHit | None:
        """The first shape that this one meets as its origin moves from one point to another, without turning."""
        return self._optional(CastHit, "world.cast_shape", shape, start, angle, end, filter)

    def cast_shape_all(
        self, shape: definitions.Shape, start: Point, end: Point, angle: float = 0, **filter: Unpack[QueryFilter]
    ) -> list[CastHit]:
        """The first hit on each shape that this one would pass through, nearest first."""
        return self._list(CastHit, "world.cast_shape_all", shape, start, angle, end, filter)

    def overlap_point(self, point: Point, **filter: Unpack[QueryFilter]) -> list[Collider]:
        """The shapes that have this point inside or on their surface."""
        return self._list(Collider, "world.overlap_point", point, filter)

    def overlap_aabb(self, box: Box, **filter: Unpack[QueryFilter]) -> list[Collider]:
        """The shapes whose true outlines overlap or touch a box."""
        return self._list(Collider, "world.overlap_aabb", box_keys("box", box), filter)

    def overlap_shape(
        self, shape: definitions.Shape, position: Point, angle: float = 0, **filter: Unpack[QueryFilter]
    ) -> list[Collider]:
        """The shapes that this one would overlap or touch."""
        return self._list(Collider, "world.overlap_shape", shape, position, angle, filter)

    def overlap_depths(
        self, shape: definitions.Shape, position: Point, angle: float = 0, **filter: Unpack[QueryFilter]
    ) -> list[Overlap]:
        """Like `overlap_shape`, with the depth and the normal of each overlap."""
        return self._list(Overlap, "world.overlap_depths", shape, position, angle, filter)

    def way_out(
        self, shape: definitions.Shape, position: Point, angle: float = 0, **filter: Unpack[QueryFilter]
    ) -> Vec2:
        """The shortest move that takes a shape to a place where it overlaps nothing."""
        return self._one(Vec2, "world.way_out", shape, position, angle, filter)

    def nearest_point(
        self, point: Point, within: float = math.inf, **filter: Unpack[QueryFilter]
    ) -> NearestPoint | None:
        """The nearest point of any shape that is at most `within` away."""
        return self._optional(NearestPoint, "world.nearest_point", point, within, filter)

    def predict(
        self, body: definitions.Body, steps: int, dt: float | None = None, **filter: Unpack[QueryFilter]
    ) -> Prediction:
        """The path that a dynamic body would take if it were added now. `body` has the keywords of `add_body`."""
        return self._one(Prediction, "world.predict", body, steps, dt, filter)

    def water_at(self, point: Point) -> Water | None:
        """The water that a point is in, with its waves."""
        return self._optional(Water, "world.water_at", point)

    def water_surface(self, point: Point) -> Vec2 | None:
        """Where the surface is: straight above a point that is in water, or else straight below it."""
        return self._optional(Vec2, "world.water_surface", point)


class Cuts(WorldCore):
    """Cuts act at once. Their events come with those of the next step."""

    __slots__ = ()

    def slice(self, start: Point, end: Point, **filter: Unpack[QueryFilter]) -> list[Sliced]:
        """Divides every cuttable body that a segment goes right across, and parts the cords that it touches."""
        return self._list(Sliced, "world.slice", start, end, filter)

    def slice_path(self, points: Points, **filter: Unpack[QueryFilter]) -> list[Sliced]:
        """Like `slice`, along a path that may bend inside a body. A closed loop cuts out what it encloses."""
        return self._list(Sliced, "world.slice_path", points, filter)

    def carve(self, shape: definitions.Shape, **filter: Unpack[QueryFilter]) -> list[Carving]:
        """Subtracts a shape from every cuttable body. The shape's `offset` and `angle` place it in the world."""
        return self._list(Carving, "world.carve", shape, filter)

    def explode(self, center: Point, radius: float, impulse: float, **filter: Unpack[QueryFilter]) -> list[Blast]:
        """Pushes bodies away from a point. Each solid shape is cover for those behind it.

        `impulse` is for each metre of width that faces the blast, and falls linearly to nothing at `radius`.
        """
        return self._list(Blast, "world.explode", {"center": center, "radius": radius, "impulse": impulse}, filter)


def _rays(starts: NDArray[np.float32], ends: NDArray[np.float32]) -> NDArray[np.float32]:
    """A row for each ray: the x and y of its start, and then of its end."""
    are_points = all(points.ndim in (1, 2) and points.shape[-1] == 2 for points in (starts, ends))
    if not are_points or (starts.ndim == ends.ndim and starts.shape != ends.shape):
        shapes = f"starts and ends have the shapes {starts.shape} and {ends.shape}"
        raise InvalidValueError(f"{shapes}; give (n, 2) for n rays, or (2,) for a point that all share")
    return np.hstack(np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends)))
