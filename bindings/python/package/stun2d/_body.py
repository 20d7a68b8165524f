"""Bodies, and the bodies that are characters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from . import _checks, definitions
from ._calling import Getter, LooseProperty, Property, box_keys
from ._geometry import Outline
from ._handle import Handle
from ._results import ContactPoint, Filling, Piece, Slide, Surface
from ._shape import Shape
from ._vectors import Aabb, Box, Point, Points, Pose, Vec2

if TYPE_CHECKING:
    from ._joint import Joint
    from ._parts import Instance


class Body(Handle):
    """A rigid body, from `World.add_body`. Points and vectors are in the world, unless they are called local."""

    __slots__ = ()
    _FIND = "body.id"
    _REMOVE = "world.remove_body"

    # What it is.
    definition = Getter[definitions.Body]("body.definition", "The keywords that make another like it, as it is now.")
    name = Getter[str | None]("world.body_name", "Its name, if the world came from a scene.")
    tag = Property[int]("body.tag", "body.set_tag", "A number of the game's own, which events give back.")
    type = Property[definitions.BodyType]("body.body_type", "body.set_body_type", "What moves it.")
    enabled = Property[bool]("body.is_enabled", "body.set_enabled", "A disabled body neither moves nor collides.")
    shapes = Getter[list[Shape]]("body.shapes", "Its shapes, in the order in which they were added.")
    joints: Getter[list[Joint]] = Getter("body.joints", "Its joints.")
    instance: Getter[Instance | None] = Getter("body.instance", "The instance of a prefab that it belongs to.")

    # Where it is, and how it moves.
    position = LooseProperty[Vec2, Point]("body.position", "body.set_position", "Its origin. Setting it teleports.")
    angle = Property[float]("body.angle", "body.set_angle", "How far it is turned, in radians within ±π.")
    pose = Getter[Pose]("body.transform", "Its position and its angle.")
    center = Getter[Vec2]("body.center", "Its centre of mass.")
    aabb = Getter[Aabb]("body.aabb", "The least box around its shapes.")
    velocity = LooseProperty[Vec2, Point]("body.velocity", "body.set_velocity", "That of its centre of mass.")
    angular_velocity = Property[float]("body.angular_velocity", "body.set_angular_velocity", "Its spin, in rad/s.")
    previous_pose = Getter[Pose]("body.previous_transform", "Its pose before the last step.")
    previous_velocity = Getter[Vec2]("body.previous_velocity", "Its velocity before the last step.")
    previous_angular_velocity = Getter[float]("body.previous_angular_velocity", "Its spin before the last step.")
    force = Getter[Vec2]("body.force", "The sum of the forces that were applied since the last step.")
    torque = Getter[float]("body.torque", "The sum of the torques that were applied since the last step.")

    # Its mass.
    area = Getter[float]("body.area", "The area of its enabled shapes that are not sensors.")
    mass = LooseProperty[float, float | None]("body.mass", "body.set_mass", "Its mass. `None` leaves it to density.")
    inertia = LooseProperty[float, float | None](
        "body.inertia", "body.set_inertia", "Its inertia about its centre of mass. `None` leaves it to density."
    )
    local_center = LooseProperty[Vec2, Point | None](
        "body.local_center", "body.set_center_of_mass", "Its local centre of mass. `None` leaves it to density."
    )
    mass_override = Getter[float | None]("body.mass_override", "The `mass` that it was given, if any.")
    inertia_override = Getter[float | None]("body.inertia_override", "The `inertia` that it was given, if any.")
    local_center_override = Getter[Vec2 | None](
        "body.center_of_mass_override", "The `local_center` that it was given, if any."
    )

    # What slows it, drives it and holds it.
    linear_damping = Property[float](
        "body.linear_damping", "body.set_linear_damping", "With c, t seconds multiply its speed by exp(-c t)."
    )
    angular_damping = Property[float](
        "body.angular_damping", "body.set_angular_damping", "With c, t seconds multiply its spin by exp(-c t)."
    )
    gravity_scale = Property[float]("body.gravity_scale", "body.set_gravity_scale", "The factor on its gravity.")
    acceleration = LooseProperty[Vec2, Point]("body.acceleration", "body.set_acceleration", "Is added to its gravity.")
    max_speed = Property[float | None]("body.max_speed", "body.set_max_speed", "Its own limit, below the world's.")
    lock_rotation = Property[bool]("body.is_rotation_locked", "body.set_lock_rotation", "Whether it never turns.")
    lock_x = Property[bool]("body.is_x_locked", "body.set_lock_x", "Whether it never moves along the world's x axis.")
    lock_y = Property[bool]("body.is_y_locked", "body.set_lock_y", "Whether it never moves along the world's y axis.")
    floor = Property[definitions.Floor | None](
        "body.floor", "body.set_floor", "Its friction with the floor, in a game that is seen from above."
    )

    # Sleep.
    awake = Property[bool]("body.is_awake", "body.set_awake", "Whether steps move it. It is set for its whole island.")
    can_sleep = Property[bool]("body.can_sleep", "body.set_can_sleep", "Whether it may fall asleep.")
    sleep_speed = Property[float]("body.sleep_speed", "body.set_sleep_speed", "Below this speed, it is at rest.")

    # What it touches.
    contacts = Getter[list[ContactPoint]]("body.contacts", "The points at which it touches other bodies.")
    ignored_bodies: Getter[list[Body]] = Getter("body.ignored_bodies", "The bodies that it has been told to `ignore`.")
    is_wet = Getter[bool]("body.is_wet", "Whether any of it is in water.")
    wet_share = Getter[float]("body.wet_share", "The share of its area that is in water, from 0 to 1.")
    wet_center = Getter[Vec2 | None]("body.wet_center", "The centre of buoyancy, if it is in water.")
    hull = LooseProperty[list[Vec2] | None, Points | None](
        "body.hull", "body.set_hull", "The local outline that displaces water in place of its shapes, as a boat's does."
    )

    # Cutting.
    cuttable = LooseProperty[bool, bool | None](
        "body.is_cuttable", "body.set_cuttable", "Whether the world's cuts affect it. `None` leaves that to its type."
    )
    fragile = Property[definitions.Fragile | None]("body.fragile", "body.set_fragile", "How it shatters on a hard hit.")
    anchors = LooseProperty[list[Vec2], Points](
        "body.anchors", "body.set_anchors", "Local points of a static body. What a cut parts from them all falls."
    )

    @property
    def character(self) -> Character | None:
        """The character that it is, if it is one."""
        return None if self._call("body.character") is None else Character(self._world, self._id)

    def set_character(self, settings: definitions.Character | None) -> None:
        """Makes a kinematic body a character or, with `None`, a plain body again."""
        self._call("body.set_character", settings)

    def add_shape(self, shape: definitions.Shape) -> Shape:
        """Adds a shape, and updates the mass."""
        return self._one(Shape, "world.add_shape", shape)

    def add_shapes(self, shapes: Sequence[definitions.Shape]) -> list[Shape]:
        """Adds shapes, and updates the mass once. If any shape is refused, none is added."""
        return self._list(Shape, "world.add_shapes", shapes)

    def scale(self, factors: Point) -> None:
        """Stretches it about its origin, along its own x and y axes. A negative factor mirrors it."""
        self._call("body.scale", factors)

    def teleport(self, position: Point, angle: float) -> None:
        """Gives it a pose at once. It does not collide with what lies between."""
        self._call("body.set_transform", position, angle)

    def move_to(self, position: Point, angle: float) -> None:
        """Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop."""
        self._call("body.move_to", position, angle)

    def apply_force(self, force: Point, at: Point | None = None) -> None:
        """Pushes it during the next step, at a point or else at its centre of mass."""
        if at is None:
            self._call("body.apply_force", force)
        else:
            self._call("body.apply_force_at", force, at)

    def apply_torque(self, torque: float) -> None:
        """Twists it during the next step."""
        self._call("body.apply_torque", torque)

    def clear_forces(self) -> None:
        """Takes back the forces and torques that were applied since the last step."""
        self._call("body.clear_forces")

    def apply_impulse(self, impulse: Point, at: Point | None = None) -> None:
        """Changes its velocity at once, by a kick at a point or else at its centre of mass."""
        if at is None:
            self._call("body.apply_impulse", impulse)
        else:
            self._call("body.apply_impulse_at", impulse, at)

    def apply_angular_impulse(self, impulse: float) -> None:
        """Changes its spin at once."""
        self._call("body.apply_angular_impulse", impulse)

    def set_tyre(self, index: int, angle: float, motor: definitions.Motor | None = None) -> None:
        """Steers, drives or brakes one of the tyres of its `floor`."""
        self._call("body.set_tyre", index, angle, motor)

    def drop_through(self) -> None:
        """Lets it fall through the one-way platforms that it is on."""
        self._call("body.drop_through")

    def ignore(self, other: Body, ignore: bool = True) -> None:
        """Makes the two bodies pass through each other, whatever their filters, or with `False` meet again."""
        self._call("world.ignore_pair", other, ignore)

    def ignores(self, other: Body) -> bool:
        """Whether the two bodies have been told to `ignore` each other."""
        return self._one(bool, "world.is_pair_ignored", other)

    def pose_at(self, blend: float) -> Pose:
        """Its pose a share of the way through the last step, such as `World.blend`."""
        return self._one(Pose, "body.transform_at", _checks.share("blend", blend))

    def velocity_at(self, point: Point) -> Vec2:
        """The velocity of the part of it that is now at this point."""
        return self._one(Vec2, "body.velocity_at", point)

    def inertia_about(self, local: Point) -> float:
        """Its moment of inertia about a local point."""
        return self._one(float, "body.inertia_about", local)

    def world_point(self, local: Point) -> Vec2:
        """Where a local point is in the world."""
        return self._one(Vec2, "body.world_point", local)

    def local_point(self, point: Point) -> Vec2:
        """Where a point of the world is in its frame."""
        return self._one(Vec2, "body.local_point", point)

    def world_vector(self, local: Point) -> Vec2:
        """A vector of its frame, in the world's."""
        return self._one(Vec2, "body.world_vector", local)

    def local_vector(self, vector: Point) -> Vec2:
        """A vector of the world, in its frame."""
        return self._one(Vec2, "body.local_vector", vector)

    def move_and_slide(self, travel: Point) -> Slide:
        """Finds how far it would get if it were moved, sliding along what it meets. Nothing is changed."""
        return self._one(Slide, "world.move_and_slide", travel)

    def move_and_walk(self, travel: Point, **rules: Unpack[definitions.Character]) -> Slide:
        """Like `move_and_slide`, by a character's rules for slopes and steps."""
        return self._one(Slide, "world.move_and_walk", travel, rules)

    def slice(self, start: Point, end: Point) -> list[Piece]:
        """Cuts it along a segment, cuttable or not. There are no pieces if it stays whole."""
        return self._list(Piece, "world.slice_body", start, end)

    def shatter(self, pieces: int, point: Point | None = None, seed: int = 0) -> list[Piece]:
        """Breaks it into shards, which are smallest around `point`. The same seed gives the same cracks."""
        return self._list(Piece, "world.shatter", {"pieces": pieces, "point": point, "seed": seed})

    def fill(self, shape: definitions.Shape) -> Filling:
        """Adds the part of a shape that is empty space. The shape's `offset` and `angle` place it in the world."""
        return self._one(Filling, "world.fill", shape)

    def outlines(self, region: Box | None = None) -> list[Outline]:
        """The local outline of each connected area of its solid shapes, clipped to a local box if one is given."""
        if region is None:
            return self._list(Outline, "body.outlines")
        return self._list(Outline, "body.outlines_in", box_keys("region", region))

    def outline_hash(self, region: Box) -> int:
        """A number that changes whenever the `outlines` in this local box do, and is much quicker to get."""
        return self._one(int, "body.outline_hash", box_keys("region", region))


class Character(Body):
    """A kinematic body that falls, walks, climbs steps and rides platforms, from `World.add_character`.

    It is equal to the `Body` that events and queries give for it.
    """

    __slots__ = ()

    settings = Property[definitions.Character]("character.settings", "character.set_settings", "How it gets about.")
    mass = LooseProperty[float, float | None]("character.mass", "body.set_mass", "The mass that it pushes with.")
    walk_speed = Getter[float]("character.walk_speed", "The speed at which it has been told to `walk`.")
    is_grounded = Getter[bool]("character.is_grounded", "Whether it stands on something.")
    is_crushed = Getter[bool]("character.is_crushed", "Whether it is squeezed by more than its `crush_force`.")
    ground = Getter[Surface | None]("character.ground", "What it stands on.")
    wall = Getter[Surface | None]("character.wall", "The wall or the steep slope that it ran into.")
    ceiling = Getter[Surface | None]("character.ceiling", "What it ran into overhead.")

    def walk(self, speed: float) -> None:
        """Sets its speed along the ground until it is set again. With gravity toward -y, positive is toward +x."""
        self._call("character.walk", speed)

    def jump(self, speed: float) -> None:
        """Gives it this upward speed in the next step, on the ground or not."""
        self._call("character.jump", speed)

    def drop_through(self) -> None:
        """Lets it fall through the one-way platforms that it is on."""
        self._call("character.drop_through")
