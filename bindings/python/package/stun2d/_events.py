"""What a step reports, and what it shows to a hook.

A thing in an event may be gone by now. Its handle still compares and hashes, and it comes with the tag that it had.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._results import Collider
from ._vectors import Vec2

if TYPE_CHECKING:
    from ._body import Body
    from ._deformable import Liquid
    from ._joint import Joint
    from ._parts import Cord, Water


class Event:
    """Something that happened in the last step. A later release may add kinds."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class ContactBegin(Event):
    """Two shapes began to touch, and at least one of them has `events` on. The normal is from `a` to `b`."""

    a: Collider
    b: Collider
    point: Vec2
    normal: Vec2


@dataclass(frozen=True, slots=True)
class ContactEnd(Event):
    """Two shapes ceased to touch. Each `ContactBegin` gets one."""

    a: Collider
    b: Collider


@dataclass(frozen=True, slots=True)
class Hit(Event):
    """Two shapes met faster than the world's `hit_speed`, and at least one of them has `events` on."""

    a: Collider
    b: Collider
    point: Vec2
    normal: Vec2
    """From `a` to `b`."""
    speed: float
    """The speed of approach."""
    impulse: float
    """The impulse along the normal in this step."""
    material_ids: tuple[int, int]


@dataclass(frozen=True, slots=True)
class SensorBegin(Event):
    """A shape began to overlap a sensor."""

    sensor: Collider
    visitor: Collider


@dataclass(frozen=True, slots=True)
class SensorEnd(Event):
    """A shape ceased to overlap a sensor."""

    sensor: Collider
    visitor: Collider


@dataclass(frozen=True, slots=True)
class WaterEnter(Event):
    """A body entered water, at this speed through it."""

    water: Water
    body: Body
    speed: float
    water_tag: int
    body_tag: int


@dataclass(frozen=True, slots=True)
class WaterExit(Event):
    """A body left water, at this speed through it."""

    water: Water
    body: Body
    speed: float
    water_tag: int
    body_tag: int


@dataclass(frozen=True, slots=True)
class Split(Event):
    """A body was cut or shattered, and this is one of its pieces. The events of one split come in a row."""

    body: Body
    piece: Body
    body_tag: int
    piece_tag: int


@dataclass(frozen=True, slots=True)
class Removed(Event):
    """The engine removed a body."""

    body: Body
    reason: Literal["out_of_bounds", "non_finite", "carved_away"]
    body_tag: int


@dataclass(frozen=True, slots=True)
class JointBroken(Event):
    """A joint carried more than it could, and is gone."""

    joint: Joint
    joint_tag: int


@dataclass(frozen=True, slots=True)
class JointRemoved(Event):
    """A joint went with something that it held, such as one of its bodies."""

    joint: Joint
    joint_tag: int


@dataclass(frozen=True, slots=True)
class CordParted(Event):
    """A cord was cut, or carried more than it could. It stays in the world."""

    cord: Cord
    point: Vec2
    cord_tag: int


@dataclass(frozen=True, slots=True)
class LiquidJoined(Event):
    """This area of a liquid fell into a region of water, around this point, and is gone."""

    liquid: Liquid
    water: Water
    point: Vec2
    area: float
    liquid_tag: int
    water_tag: int


EVENT_CLASSES: dict[str, type[Event]] = {
    "contact_begin": ContactBegin,
    "contact_end": ContactEnd,
    "hit": Hit,
    "sensor_begin": SensorBegin,
    "sensor_end": SensorEnd,
    "water_enter": WaterEnter,
    "water_exit": WaterExit,
    "split": Split,
    "removed": Removed,
    "joint_broken": JointBroken,
    "joint_removed": JointRemoved,
    "cord_parted": CordParted,
    "liquid_joined": LiquidJoined,
}


@dataclass(slots=True)
class Contact:
    """A contact that is about to be solved. A hook may set the last four fields, for this step only."""

    a: Collider
    b: Collider
    point: Vec2
    normal: Vec2
    """From `a` to `b`."""
    relative_velocity: Vec2
    """The velocity of `b` minus that of `a`, at the point."""
    separation: float
    """The gap, which is negative for a penetration."""
    friction: float
    restitution: float
    surface_speed: float
    """The sum of the two shapes' belt speeds."""
    is_vetoed: bool

    def veto(self) -> None:
        """Lets the shapes pass through each other."""
        self.is_vetoed = True
