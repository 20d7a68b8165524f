"""Points, vectors, poses and boxes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = Sequence[float] | NDArray[np.number[Any]]
"""What is taken for a point or a vector: any two numbers."""

Points: TypeAlias = Sequence[Point] | NDArray[np.number[Any]]
"""What is taken for several points: a list of them, or an array with a row for each."""


class Vec2(NamedTuple):
    """A point or a vector. It is a tuple, but `+`, `-`, `*` and `/` do the arithmetic of vectors."""

    x: float
    y: float

    def __add__(self, other: Point) -> Vec2:  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Point) -> Vec2:
        return self + other

    def __sub__(self, other: Point) -> Vec2:
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Point) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    @property
    def length(self) -> float:
        """The distance from the origin."""
        return math.hypot(self.x, self.y)


class Pose(NamedTuple):
    """Where a body's origin is, and how far the body is turned."""

    position: Vec2
    angle: float


class Aabb(NamedTuple):
    """A box along the axes, from the corner with the least x and y to that with the greatest."""

    min: Vec2
    max: Vec2


Box: TypeAlias = tuple[Point, Point]
"""What is taken for a box: an `Aabb`, or any two corners in its order."""
