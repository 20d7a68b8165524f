"""The other things in a world: water, fields, cords, tracks and the instances of prefabs."""

from __future__ import annotations

from typing import Unpack

from . import _checks, definitions
from ._body import Body
from ._calling import Getter, Property
from ._handle import Handle
from ._joint import Joint, with_handles
from ._vectors import Vec2


class Water(Handle):
    """A region of water, from `World.add_water`."""

    __slots__ = ()
    _FIND = "world.water"
    _REMOVE = "world.remove_water"

    definition = Property[definitions.Water]("world.water", "world.set_water", "Its keywords. Setting replaces all.")

    def update(self, **changes: Unpack[definitions.Water]) -> None:
        """Changes some of its keywords, such as `max` to raise the surface, and keeps the others."""
        kept = self.definition
        if "points" in changes:
            kept.pop("min", None)
            kept.pop("max", None)
        elif "min" in changes or "max" in changes:
            kept.pop("points", None)
        self.definition = kept | changes


class Field(Handle):
    """A force field, from `World.add_field`."""

    __slots__ = ()
    _FIND = "world.field"
    _REMOVE = "world.remove_field"

    definition = Property[definitions.Field]("world.field", "world.set_field", "Its keywords. Setting replaces all.")

    def update(self, **changes: Unpack[definitions.FieldKeys]) -> None:
        """Changes some of its keywords, such as `strength`, and keeps the others."""
        self.definition = {**self.definition, **changes}


class Cord(Handle):
    """A rope of hinged links that can be cut, from `World.add_cord`. Its lists go from `a` to `b`."""

    __slots__ = ()
    _FIND = "cord.id"
    _REMOVE = "world.remove_cord"

    links = Getter[list[Body]]("cord.links", "The links that it still has.")
    hinges = Getter[list[Joint]]("cord.hinges", "The hinges that it still has, with those that tie its ends.")
    joints = Getter[list[Joint]]("cord.joints", "Its hinges, and the joints that keep its links from colliding.")
    ties = Getter[tuple[Joint | None, Joint | None]]("cord.ties", "The hinges at its ends. Remove one to untie it.")
    link_length = Getter[float]("cord.link_length", "The distance from one hinge to the next.")
    tension = Getter[float]("cord.tension", "The greatest force in any hinge at the end of the last step.")
    is_whole = Getter[bool]("cord.is_whole", "Whether it still has every link and every hinge.")

    @property
    def definition(self) -> definitions.Cord:
        """The keywords that it was made from."""
        definition: definitions.Cord = with_handles(self, "cord.definition")
        return definition

    def strands(self, blend: float | None = None) -> list[list[Vec2]]:
        """The line to draw for each connected part of it, now or a share of the way through the last step."""
        if blend is None:
            return self._list(list[Vec2], "cord.strands")
        return self._list(list[Vec2], "cord.strands_at", _checks.share("blend", blend))


class Track(Handle):
    """A closed belt of hinged links around wheels, from `World.add_track`. Its lists go clockwise."""

    __slots__ = ()
    _FIND = "track.id"
    _REMOVE = "world.remove_track"

    links = Getter[list[Body]]("track.links", "The links that it still has.")
    hinges = Getter[list[Joint]]("track.hinges", "The hinges that it still has.")
    link_length = Getter[float]("track.link_length", "The distance from one hinge to the next.")
    is_closed = Getter[bool]("track.is_closed", "Whether it still has every link and every hinge.")

    @property
    def definition(self) -> definitions.Track:
        """The keywords that it was made from."""
        definition: definitions.Track = with_handles(self, "track.definition")
        return definition


class Instance(Handle):
    """A spawned copy of a prefab. It ends by itself when its last body, water or field is removed."""

    __slots__ = ()
    _FIND = "instance.id"
    _REMOVE = "world.remove_instance"

    bodies = Getter[list[Body]]("instance.bodies", "The bodies that it still has, with links and cut pieces.")
    joints = Getter[list[Joint]]("instance.joints", "The joints that it still has, with hinges.")
    tracks = Getter[list[Track]]("instance.tracks", "The tracks that it still has.")
    cords = Getter[list[Cord]]("instance.cords", "The cords that it still has.")
    waters = Getter[list[Water]]("instance.waters", "The regions of water that it still has.")
    fields = Getter[list[Field]]("instance.fields", "The fields that it still has.")
