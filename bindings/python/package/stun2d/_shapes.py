"""Functions that define shapes. Each gives a plain dict with the keys of a scene file."""

from collections.abc import Sequence
from typing import Unpack, cast

from ._vectors import Point, Points
from .definitions import Shape, ShapeOptions, ShapeType


def circle(radius: float, **options: Unpack[ShapeOptions]) -> Shape:
    """A disc around the origin."""
    return _shape("circle", options, radius=radius)


def box(width: float, height: float, *, radius: float = 0, **options: Unpack[ShapeOptions]) -> Shape:
    """A rectangle of this full size around the origin. `radius` rounds its corners, and is added on each side."""
    return _shape("box", options, size=(width, height), radius=radius)


def ellipse(width: float, height: float, **options: Unpack[ShapeOptions]) -> Shape:
    """An ellipse of this full size around the origin."""
    return _shape("ellipse", options, size=(width, height))


def capsule(start: Point, end: Point, radius: float, **options: Unpack[ShapeOptions]) -> Shape:
    """Everything within `radius` of a segment."""
    return _shape("capsule", options, points=(start, end), radius=radius)


def segment(start: Point, end: Point, **options: Unpack[ShapeOptions]) -> Shape:
    """A line with no thickness and no mass."""
    return _shape("segment", options, points=(start, end))


def polygon(
    points: Points, *, holes: Sequence[Points] = (), radius: float = 0, **options: Unpack[ShapeOptions]
) -> Shape:
    """Any outline that does not cross itself, convex or not, in either winding. `radius` is rounding, added outside."""
    return _shape("polygon", options, points=points, holes=holes, radius=radius)


def chain(points: Points, *, loop: bool = False, one_sided: bool = False, **options: Unpack[ShapeOptions]) -> Shape:
    """Segments end to end, with no mass. If it is `one_sided`, it is solid only on the right of its direction."""
    return _shape("chain", options, points=points, loop=loop, one_sided=one_sided)


def _shape(kind: ShapeType, options: ShapeOptions, **geometry: object) -> Shape:
    return cast(Shape, {"type": kind, **geometry, **options})
