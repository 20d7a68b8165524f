"""A picture of a world, for any renderer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Color: TypeAlias = tuple[int, int, int, int]
"""Red, green, blue and opacity, each from 0 to 255."""

FigureKind: TypeAlias = Literal["polygon", "circle", "line", "dot"]

_KINDS: tuple[FigureKind | Literal["hole"], ...] = ("polygon", "hole", "circle", "line", "dot")
_RECORD = np.dtype(
    [
        ("tag", np.uint64),
        ("kind", np.uint32),
        ("role", np.uint32),
        ("first", np.uint32),
        ("count", np.uint32),
        ("holes", np.uint32),
        ("is_asleep", np.uint32),
        ("variant", np.uint32),
        ("radius", np.float32),
        ("fill", "V4"),
        ("stroke", "V4"),
    ]
)


class Figure(NamedTuple):
    """One thing to draw, in the world's coordinates."""

    kind: FigureKind
    points: NDArray[np.float32]
    """The corners of a polygon or a line, or the one point of a circle or a dot."""
    holes: list[NDArray[np.float32]]
    """The corners of each hole in a polygon."""
    radius: float
    """That of a circle."""
    fill: Color
    """The default colour of its inside, which is clear if it has none."""
    stroke: Color
    """The default colour of its edge, its line or its dot."""
    role: str
    """The kind of thing, such as `static`, `dynamic`, `joint` or `water`. `Drawing.ROLES` has them all."""
    tag: int
    """That of the body, the joint, the water or the liquid that it belongs to."""
    is_asleep: bool
    variant: int
    """Differs from body to body, to pick a colour by."""


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """A picture, from `World.draw`. Iterate over it for each `Figure`, from back to front."""

    BACKGROUND: ClassVar[Color] = tuple(_native.BACKGROUND)  # type: ignore[assignment]
    """The colour that the default colours are meant to be seen on."""
    ROLES: ClassVar[tuple[str, ...]] = tuple(_native.ROLES)
    """The kinds of thing that are drawn."""

    points: NDArray[np.float32]
    """The points of all the figures, with a row for each."""
    _records: NDArray[np.void]

    @classmethod
    def _from_bytes(cls, records: bytes, points: bytes) -> Drawing:
        return cls(np.frombuffer(points, np.float32).reshape(-1, 2), np.frombuffer(records, _RECORD))

    def __iter__(self) -> Iterator[Figure]:
        records = self._records.tolist()
        rings = [self.points[first : first + count] for first, count in self._records[["first", "count"]].tolist()]
        for index, (tag, kind, role, _, _, holes, is_asleep, variant, radius, fill, stroke) in enumerate(records):
            if (name := _KINDS[kind]) != "hole":
                yield Figure(
                    kind=name,
                    points=rings[index],
                    holes=rings[index + 1 : index + 1 + holes],
                    radius=radius,
                    fill=tuple(fill),
                    stroke=tuple(stroke),
                    role=self.ROLES[role],
                    tag=tag,
                    is_asleep=bool(is_asleep),
                    variant=variant,
                )
