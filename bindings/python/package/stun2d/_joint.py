"""Joints."""

from __future__ import annotations

import math
from typing import Any

from . import definitions
from ._body import Body
from ._calling import Getter, LooseProperty, Property
from ._handle import Handle
from ._vectors import Point, Vec2


class Joint(Handle):
    """A joint between two bodies, or between a body and the world, from `World.add_joint`.

    Setting a property that its type does not take is an error.
    """

    __slots__ = ()
    _FIND = "joint.id"
    _REMOVE = "world.remove_joint"

    # What it is.
    type = Getter[definitions.JointKind]("joint.kind", "Its type, such as `revolute`.")
    tag = Property[int]("joint.tag", "joint.set_tag", "A number of the game's own, which events give back.")
    a = Getter[Body | None]("joint.a", "Its first body. `None` is the world.")
    b = Getter[Body]("joint.b", "Its second body.")
    geared: Getter[list[Joint] | None] = Getter("joint.geared", "The two joints of a gear.")
    enabled = Property[bool]("joint.is_enabled", "joint.set_enabled", "A disabled joint holds nothing.")
    collide_connected = Property[bool](
        "joint.collides_connected", "joint.set_collide_connected", "Whether its bodies collide with each other."
    )

    # Where it holds.
    anchors = Getter[tuple[Vec2, Vec2]]("joint.anchors", "Its anchors on `a` and on `b`, in the world.")
    local_anchors = Getter[tuple[Vec2, Vec2]]("joint.local_anchors", "Its anchors in their bodies' frames.")
    grounds = Getter[tuple[Vec2, Vec2] | None]("joint.grounds", "The fixed points of a pulley.")
    bends = Getter[list[Vec2]]("joint.bends", "Where a rope that wraps is bent around the level, from `a` to `b`.")
    local_axis = LooseProperty[Vec2, Point](
        "joint.local_axis", "joint.set_local_axis", "The axis of a prismatic or wheel joint, in the frame of `a`."
    )
    reference_angle = Property[float](
        "joint.reference_angle", "joint.set_reference_angle", "The angle of `b` against `a` that counts as zero."
    )

    # What it does now.
    angle = Getter[float]("joint.angle", "How far `b` has turned against `a`. Hinges and wheels count whole turns.")
    travel = Getter[float]("joint.travel", "The travel along its axis, a pulley's rope, or its anchors' distance.")
    force = Getter[Vec2]("joint.force", "The force with which it held `b` at the end of the last step.")
    torque = Getter[float]("joint.torque", "The torque with which it held or drove `b` at the end of the last step.")

    # How it is driven and limited.
    motor = Property[definitions.Motor | None]("joint.motor", "joint.set_motor", "Its motor, if it has one.")
    spring = Property[definitions.Spring | None]("joint.spring", "joint.set_spring", "Its spring, if it was given one.")
    length = Property[float | None](
        "joint.length",
        "joint.set_length",
        "That of a distance joint, a rope or a pulley. `None` takes the present one.",
    )
    wrap = Property[bool]("joint.wraps", "joint.set_wrap", "Whether a rope bends around the corners of the level.")
    ratio = Property[float | None]("joint.ratio", "joint.set_ratio", "The ratio that a gear or a pulley was given.")
    target = LooseProperty[Vec2 | None, Point](
        "joint.target", "joint.set_target", "A target joint's target, or a motor joint's offset in the frame of `a`."
    )
    target_angle = LooseProperty[float | None, float](
        "joint.target_angle", "joint.set_target_angle", "The angle to which a motor joint drives `b`, against `a`."
    )
    correction = Property[float | None](
        "joint.correction", "joint.set_correction", "The share of a motor joint's error that one step corrects."
    )
    max_force = Property[float | None]("joint.max_force", "joint.set_max_force", "The most force that it may use.")
    max_torque = Property[float | None]("joint.max_torque", "joint.set_max_torque", "The most torque that it may use.")
    break_force = Property[float | None]("joint.break_force", "joint.set_break_force", "The force that breaks it.")
    break_torque = Property[float | None]("joint.break_torque", "joint.set_break_torque", "The torque that breaks it.")

    @property
    def definition(self) -> definitions.Joint:
        """The keywords that make another like it, as it is now."""
        definition: definitions.Joint = with_handles(self, "joint.definition")
        return definition

    @property
    def limit(self) -> tuple[float, float] | None:
        """The least and the greatest angle, travel or length, if it is limited."""
        limit = self._call("joint.limit")
        if limit is None:
            return None
        low, high = limit
        return -math.inf if _is_open(low) else low, math.inf if _is_open(high) else high

    @limit.setter
    def limit(self, limit: Point | None) -> None:
        self._call("joint.set_limit", limit)

    def set_local_anchors(self, on_a: Point, on_b: Point) -> None:
        """Moves its anchors, in their bodies' frames. Bodies that are then out of place are pulled into it."""
        self._call("joint.set_local_anchors", on_a, on_b)

    def set_grounds(self, over_a: Point, over_b: Point) -> None:
        """Moves the fixed points of a pulley. Its length stays."""
        self._call("joint.set_grounds", over_a, over_b)


def with_handles(thing: Handle, call: str) -> Any:
    """The definition of a joint, a cord or a track, with handles in place of its ids."""
    definition = thing._call(call)
    for key, kind in (("a", Body), ("b", Body), ("joint_a", Joint), ("joint_b", Joint)):
        if definition.get(key) is not None:
            definition[key] = kind._decode(definition[key], thing.world)
    if "wheels" in definition:
        definition["wheels"] = [Body._decode(wheel, thing.world) for wheel in definition["wheels"]]
    return definition


def _is_open(end: float | None) -> bool:
    """In JSON an infinite end is null, or the greatest 32-bit float."""
    return end is None or abs(end) >= 3.4e38
