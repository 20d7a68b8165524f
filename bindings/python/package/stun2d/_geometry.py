"""Geometry that needs no world: outlines, and how two shapes meet. Lengths are in metres."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np

from . import _checks, _native, definitions
from ._calling import WorldCore
from ._results import ManifoldPoint, Separation, SweptHit
from ._shapes import polygon
from ._vectors import Aabb, Point, Points, Vec2
from .errors import InvalidValueError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike

Placed: TypeAlias = tuple[Point, float]
"""What is taken for a pose: a `Pose`, or any position and angle."""

# These calls are made on a world, but take only its unit of length from it.
_NOWHERE = WorldCore._around(_native.World("{}"))


@dataclass(frozen=True, slots=True)
class Outline:
    """An area: a ring of points that does not cross itself, and the rings of its holes."""

    points: Points
    holes: Sequence[Points] = ()

    @staticmethod
    def trace(alpha: ArrayLike, threshold: int = 128, pixel_size: Point = (1, 1)) -> list[Outline]:
        """The outline of each island of pixels whose opacity is at least `threshold`.

        `alpha` has a row for each row of a picture, of whole numbers from 0 to 255, or of booleans.
        """
        pixels = np.asarray(alpha)
        if pixels.dtype == np.bool_:
            pixels = pixels * 255
        if pixels.ndim != 2 or pixels.dtype.kind not in "iu":
            raise _checks.wrong_type("alpha", alpha, "rows of whole numbers, or of booleans")
        if ((pixels < 0) | (pixels > 255)).any():
            raise InvalidValueError(f"alpha goes from {pixels.min()} to {pixels.max()}; give numbers from 0 to 255")
        data = pixels.astype(np.uint8).tobytes()
        return _NOWHERE._list(Outline, "outline.trace", data, pixels.shape[1], threshold, pixel_size)

    @property
    def area(self) -> float:
        """The area without the holes."""
        return _NOWHERE._one(float, "outline.area", self._keys)

    @property
    def centroid(self) -> Vec2:
        """The centre of the area."""
        return _NOWHERE._one(Vec2, "outline.centroid", self._keys)

    @property
    def aabb(self) -> Aabb:
        """The least box around it."""
        return _NOWHERE._one(Aabb, "outline.aabb", self._keys)

    def contains(self, point: Point) -> bool:
        """Whether a point is in the area or on its edge."""
        return _NOWHERE._one(bool, "outline.contains", self._keys, point)

    def simplified(self, tolerance: float) -> Outline:
        """The outline through fewer of its points, with every dropped point within `tolerance` of it."""
        return _NOWHERE._one(Outline, "outline.simplified", self._keys, tolerance)

    def triangles(self) -> list[tuple[Vec2, Vec2, Vec2]]:
        """Counter-clockwise triangles that cover it exactly, to draw it with."""
        return _NOWHERE._list(tuple[Vec2, Vec2, Vec2], "outline.triangles", self._keys)

    def to_shape(self, **options: Unpack[definitions.ShapeOptions]) -> definitions.Shape:
        """The definition of a polygon with this outline."""
        return polygon(self.points, holes=self.holes, **options)

    @property
    def _keys(self) -> dict[str, object]:
        return {"points": self.points, "holes": self.holes}

    @classmethod
    def _decode(cls, data: dict[str, Any], _: object) -> Outline:
        rings = [tuple(Vec2(*point) for point in ring) for ring in (data["points"], *data["holes"])]
        return cls(rings[0], tuple(rings[1:]))


def separation(a: definitions.Shape, pose_a: Placed, b: definitions.Shape, pose_b: Placed) -> Separation:
    """The distance between two shapes, and their closest points. Both may be concave."""
    return _NOWHERE._one(Separation, "probe.separation", a, *_parts("pose_a", pose_a), b, *_parts("pose_b", pose_b))


def manifold(
    a: definitions.Shape, pose_a: Placed, b: definitions.Shape, pose_b: Placed, margin: float = 0
) -> list[ManifoldPoint]:
    """The contact points of two shapes whose gaps are at most `margin`, deepest first."""
    placed = (a, *_parts("pose_a", pose_a), b, *_parts("pose_b", pose_b))
    return _NOWHERE._list(ManifoldPoint, "probe.manifold", *placed, margin)


def time_of_impact(
    a: definitions.Shape, start_a: Placed, end_a: Placed, b: definitions.Shape, start_b: Placed, end_b: Placed
) -> SweptHit | None:
    """When two shapes first touch, if they do, as each moves and turns from one pose to another."""
    moving_a = (a, *_parts("start_a", start_a), *_parts("end_a", end_a))
    moving_b = (b, *_parts("start_b", start_b), *_parts("end_b", end_b))
    return _NOWHERE._optional(SweptHit, "probe.time_of_impact", *moving_a, *moving_b)


def _parts(name: str, pose: Placed) -> Placed:
    try:
        position, angle = pose
    except (TypeError, ValueError):
        raise _checks.wrong_type(name, pose, "a position and an angle, such as ((0, 1), 0)") from None
    return position, angle
